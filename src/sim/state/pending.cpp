#include "sim/state/pending.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "sim/state/manifest.hpp"
#include "sim/state/record.hpp"

namespace flowsim::sim {
namespace {

/// More than a document may have, since a line nests its document one deeper, and SQL may have
/// nested it deeper already.
constexpr std::size_t kMostLineNesting = 4 * kMaxNesting;

PendingRead unpack_read(doc::Value line, Instant now, OriginNames& names, RecordReader& reader) {
  const std::string& file = *names.emplace(reader.text(line, "file")).first;
  engine::Message message{
      .document = doc::Document{reader.member(line, "document", doc::Kind::Object)},
      .published = reader.instant(line, "published", now),
      .stamp = reader.stamp(line, "stamp"),
      .origin = {file, reader.count(line, "line")},
      .depth = static_cast<std::uint32_t>(reader.count(line, "depth", UINT32_MAX - 1)),
  };
  return {std::move(message), 0, reader.count(line, "sequence")};
}

/// Visits each line, without its line break, and holds only one at a time.
Status for_each_line(const OpenFile& file, FunctionRef<Status(std::string_view)> visit) {
  std::string line;
  const auto cut = [&](std::string_view piece) -> Status {
    for (auto end = piece.find('\n'); end != std::string_view::npos; end = piece.find('\n')) {
      TRY(visit(line.append(piece.substr(0, end))));
      line.clear();
      piece.remove_prefix(end + 1);
    }
    line.append(piece);
    return {};
  };
  TRY(file.for_each_piece(cut));
  return line.empty() ? Status{} : visit(line);
}

}  // namespace

Status write_pending(const ReadQueue& queue, OpenFile& file) {
  constexpr std::size_t kBytesPerWrite = std::size_t{64} << 10;
  std::string text;
  doc::Builder line;
  for (const auto& [message, batch, sequence] : queue.reads) {
    line.clear();
    line.begin_object();
    line.key("depth").unsigned_integer(message.depth);
    line.key("document").value(message.document.root());
    // A path need not be UTF-8, and JSON must.
    line.key("file").string(printable(message.origin.file));
    line.key("line").unsigned_integer(message.origin.line);
    line.key("published").integer(unix_micros(message.published));
    line.key("sequence").unsigned_integer(sequence);
    line.key("stamp").integer(unix_micros(message.stamp));
    line.end();
    doc::write_json(line.view(), text);
    text += '\n';
    if (text.size() < kBytesPerWrite) continue;
    TRY(file.append(text));
    text.clear();
  }
  return file.append(text);
}

Status read_pending(const OpenFile& file, Simulation& simulation, const ReadQueue& queue,
                    OriginNames& names) {
  ASSERT(queue.reads.empty());
  doc::JsonParser parser;
  doc::Builder parsed;
  return for_each_line(file, [&](std::string_view line) -> Status {
    RecordReader reader;
    const auto damaged = [&](std::string_view why) {
      return damaged_state(file.path(), fmt::format("on line {}, {}", queue.reads.size() + 1, why));
    };
    if (const auto fault = parser.parse(line, parsed, kMostLineNesting)) {
      return damaged(fault->message);
    }
    PendingRead read = unpack_read(parsed.view(), simulation.clock().now(), names, reader);
    // The scheduler relies on each queue being in the order of publication.
    if (!queue.reads.empty()) {
      reader.require(read.sequence > queue.reads.back().sequence, "sequence");
      reader.require(read.message.published >= queue.reads.back().message.published, "published");
    }
    if (!reader.fault().empty()) return damaged(reader.fault());
    return simulation.restore_read(queue, std::move(read));
  });
}

}  // namespace flowsim::sim
