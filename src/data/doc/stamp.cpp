#include "data/doc/stamp.hpp"

#include <fmt/core.h>

#include <array>

#include "base/bytes.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::doc {
namespace {

/// A UUID counts tenths of a microsecond from 15 October 1582.
constexpr std::int64_t kUuidEpochMicros = 12'219'292'800'000'000;
constexpr std::string_view kUuidPattern = "00000000-0000-1000-8000-071353030311";
/// Where each hexadecimal digit of that count is written, most significant first.
constexpr std::array<std::size_t, 15> kTimeDigits{15, 16, 17, 9, 10, 11, 12, 0,
                                                  1,  2,  3,  4, 5,  6,  7};

/// The `_meta` of a document that had none: just the placeholder.
Document bare_meta() {
  Builder meta;
  meta.begin_object();
  meta.key("uuid").string(kUuidPlaceholder);
  meta.end();
  return meta.finish();
}

}  // namespace

Status add_uuid_placeholder(Value document, Builder& out) {
  if (!document.is_object()) {
    return error("not-a-document", {},
                 fmt::format("a document is an object, and this is {}", to_brief_json(document)));
  }
  const Value meta = document.find("_meta");
  if (meta && !meta.is_object() && !meta.is_null()) {
    return error("not-a-document", {},
                 fmt::format("`_meta` must be an object, and is {}", to_brief_json(meta)))
        .with_hint("Flow keeps its own fields there; use another name");
  }
  static const Document kBareMeta = bare_meta();
  out.clear();
  if (!meta.is_object()) {
    out.object_with(document, "_meta", kBareMeta.root());
    return {};
  }
  out.begin_object(document);
  out.key("_meta").object_with(meta, "uuid", kBareMeta.root().member(0).value);
  out.end();
  return {};
}

Document with_stamp(Value document, Instant stamp) {
  const Value slot = document.find("_meta").find("uuid");
  // Redaction or a reduction may have taken the placeholder away.
  if (!slot.is_string() || slot.as_string() != kUuidPlaceholder) return Document{document};

  std::array<char, kUuidPattern.size()> uuid{};
  kUuidPattern.copy(uuid.data(), uuid.size());
  auto ticks = static_cast<std::uint64_t>(unix_micros(stamp) + kUuidEpochMicros) * 10;
  for (std::size_t digit = kTimeDigits.size(); digit > 0; --digit) {
    uuid[kTimeDigits[digit - 1]] = "0123456789abcdef"[ticks % 16];
    ticks /= 16;
  }
  return {document, slot, {uuid.data(), uuid.size()}};
}

std::optional<Instant> time_of_uuid(std::string_view uuid) {
  constexpr std::size_t kVersionAt = 14;
  if (uuid.size() != kUuidPattern.size() || uuid[kVersionAt] != '1') return std::nullopt;
  for (std::size_t at = 0; at < uuid.size(); ++at) {
    const bool fits = kUuidPattern[at] == '-' ? uuid[at] == '-' : hex_digit_value(uuid[at]) >= 0;
    if (!fits) return std::nullopt;
  }
  std::int64_t ticks = 0;
  for (const std::size_t at : kTimeDigits) ticks = ticks * 16 + hex_digit_value(uuid[at]);
  return from_unix_micros(ticks / 10 - kUuidEpochMicros);
}

std::optional<Instant> to_instant(Value value) {
  if (value.is_string()) return parse_instant(value.as_string());
  if (value.is(Kind::Integer)) return from_unix_number(value.as_integer());
  if (value.is(Kind::Float)) return from_unix_number(value.as_float());
  return std::nullopt;
}

}  // namespace flowsim::doc
