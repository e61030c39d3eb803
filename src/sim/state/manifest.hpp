#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "sim/scheduler/clock.hpp"

/// What a state folder's `state.json` says. The format, in docs/state.md, is a promise: a change
/// that an older release would misread needs a new version, and every older one must still open.
namespace flowsim::sim {

constexpr std::uint64_t kStateVersion = 1;

struct SavedFile {
  /// Within the generation's folder.
  std::string name;
  std::string sha256;
};

/// The reads that one transform has yet to make.
struct SavedReads {
  std::string source;
  SavedFile file;
};

struct SavedDerivation {
  /// The key under `using`.
  std::string kind;
  /// How many documents went to the shards in turn, round-robin, as under `shuffle: any`.
  std::uint64_t dealt = 0;
  std::vector<SavedFile> shards;
  /// By the name of the transform, for those that have any.
  std::map<std::string, SavedReads> pending;
};

struct Manifest {
  /// Counts saves, and names the folder that holds the files.
  std::uint64_t generation = 0;
  Clock::State clock;
  std::uint64_t shards = 1;
  /// The place in the order of publication that the next document takes.
  std::uint64_t next_sequence = 0;
  /// By collection, the time that its latest document was stamped with.
  std::map<std::string, Instant> stamps;
  /// By name.
  std::map<std::string, SavedDerivation> derivations;
};

std::string write_manifest(const Manifest& manifest);
/// `path` is used only in messages.
Result<Manifest> read_manifest(std::string_view text, std::string_view path);

/// The error for a saved file that is not as it was written.
Diagnostic damaged_state(std::string_view path, std::string_view why);

}  // namespace flowsim::sim
