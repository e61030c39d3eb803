#include "sim/state/manifest.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "sim/state/record.hpp"

namespace flowsim::sim {
namespace {

void pack_file_members(const SavedFile& file, doc::Builder& out) {
  out.key("file").string(file.name);
  out.key("sha256").string(file.sha256);
}

void pack_derivation(const SavedDerivation& derivation, doc::Builder& out) {
  out.begin_object();
  out.key("kind").string(derivation.kind);
  out.key("dealt").unsigned_integer(derivation.dealt);
  out.key("shards").begin_array();
  for (const SavedFile& file : derivation.shards) {
    out.begin_object();
    pack_file_members(file, out);
    out.end();
  }
  out.end();
  out.key("pending").begin_object();
  for (const auto& [transform, reads] : derivation.pending) {
    out.key(transform).begin_object();
    out.key("source").string(reads.source);
    pack_file_members(reads.file, out);
    out.end();
  }
  out.end();
  out.end();
}

void pack_clock(const Clock::State& clock, doc::Builder& out) {
  out.begin_object();
  out.key("start").integer(unix_micros(clock.start));
  out.key("now").integer(unix_micros(clock.now));
  out.key("start_was_set").boolean(clock.start_was_set);
  out.key("in_use").boolean(clock.in_use);
  out.end();
}

SavedFile unpack_file(doc::Value record, RecordReader& reader) {
  SavedFile file{std::string{reader.text(record, "file")},
                 std::string{reader.text(record, "sha256")}};
  // A name with a slash could lead out of the folder.
  reader.require(!file.name.empty() && !contains(file.name, "/"), "file");
  return file;
}

SavedDerivation unpack_derivation(doc::Value record, RecordReader& reader) {
  SavedDerivation derivation{std::string{reader.text(record, "kind")},
                             reader.count(record, "dealt")};
  if (const doc::Value shards = reader.member(record, "shards", doc::Kind::Array)) {
    for (const doc::Value file : shards.items()) {
      derivation.shards.push_back(unpack_file(file, reader));
    }
  }
  if (const doc::Value pending = reader.member(record, "pending", doc::Kind::Object)) {
    for (const auto [transform, reads] : pending.members()) {
      derivation.pending[std::string{transform}] = {std::string{reader.text(reads, "source")},
                                                    unpack_file(reads, reader)};
    }
  }
  return derivation;
}

Clock::State unpack_clock(doc::Value record, RecordReader& reader) {
  const Instant now = reader.instant(record, "now");
  // The start can be no later than now.
  return {reader.instant(record, "start", now), now, reader.flag(record, "start_was_set"),
          reader.flag(record, "in_use")};
}

Manifest unpack_manifest(doc::Value root, RecordReader& reader) {
  Manifest manifest{
      // The next save must be able to add one.
      .generation = reader.count(root, "generation", RecordReader::kMostCount - 1),
      .clock = unpack_clock(reader.member(root, "clock", doc::Kind::Object), reader),
      .shards = reader.count(root, "shards"),
      .next_sequence = reader.count(root, "next_sequence"),
  };
  if (const doc::Value stamps = reader.member(root, "stamps", doc::Kind::Object)) {
    for (const doc::Member stamp : stamps.members()) {
      manifest.stamps[std::string{stamp.name}] = reader.stamp(stamps, stamp.name);
    }
  }
  if (const doc::Value derivations = reader.member(root, "derivations", doc::Kind::Object)) {
    for (const auto [name, record] : derivations.members()) {
      manifest.derivations[std::string{name}] = unpack_derivation(record, reader);
    }
  }
  return manifest;
}

}  // namespace

std::string write_manifest(const Manifest& manifest) {
  doc::Builder out;
  out.begin_object();
  out.key("flowsim_state").unsigned_integer(kStateVersion);
  out.key("generation").unsigned_integer(manifest.generation);
  pack_clock(manifest.clock, out.key("clock"));
  out.key("shards").unsigned_integer(manifest.shards);
  out.key("next_sequence").unsigned_integer(manifest.next_sequence);
  out.key("stamps").begin_object();
  for (const auto& [name, stamp] : manifest.stamps) out.key(name).integer(unix_micros(stamp));
  out.end();
  out.key("derivations").begin_object();
  for (const auto& [name, saved] : manifest.derivations) pack_derivation(saved, out.key(name));
  out.end();
  out.end();
  return std::string{trim(doc::to_indented_json(out.view()))} + "\n";
}

Result<Manifest> read_manifest(std::string_view text, std::string_view path) {
  const auto parsed = doc::parse_json(text);
  if (!parsed) return damaged_state(path, "it is not JSON");
  RecordReader reader;
  const std::uint64_t version = reader.count(parsed->root(), "flowsim_state");
  // This comes first, since a later format may lack members that this one requires.
  if (version > kStateVersion) {
    return error("state-too-new", {},
                 fmt::format("{} is in format {}, and this flowsim reads formats up to {}", path,
                             version, kStateVersion))
        .with_hint("use the newer flowsim that saved it");
  }
  reader.require(version > 0, "flowsim_state");
  Manifest manifest = unpack_manifest(parsed->root(), reader);
  if (!reader.fault().empty()) return damaged_state(path, reader.fault());
  return manifest;
}

Diagnostic damaged_state(std::string_view path, std::string_view why) {
  return error("bad-state", {}, fmt::format("{} is damaged: {}", path, why))
      .with_hint("restore the state folder from a copy, or name a new one to start afresh");
}

}  // namespace flowsim::sim
