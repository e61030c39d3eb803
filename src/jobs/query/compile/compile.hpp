#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "engines/stream/lower/lower.hpp"
#include "sim/input/replay.hpp"

/// `flowsim compile` writes a windowed SELECT as a derivation that Flow can run. `run` is the way
/// in, and takes two steps before it writes anything:
///
///   draft.hpp    translates the query, and checks the result as `validate` would
///   compare.hpp  replays any input through both, and says why they differ if they do
///
/// The translation itself is in engines/stream/lower.
namespace flowsim::query::compile {

constexpr Duration kUsualGrace = std::chrono::minutes{1};
constexpr Duration kLeastGrace = std::chrono::seconds{1};

struct Options {
  /// The query, unless `file` names a file that holds it.
  std::string sql;
  std::string file;
  /// The catalog that defines what the query reads, or the folder that holds its flow.yaml.
  std::string source = ".";
  /// Of the new collection.
  std::string name;
  /// The folder to write to.
  std::string out;
  stream::lower::Form form = stream::lower::Form::Closing;
  /// At least `kLeastGrace`.
  Duration grace = kUsualGrace;

  /// With no files, nothing is compared, and the rest have no effect.
  sim::InputOptions input;
  bool ignore_unknown = false;
  sim::ClockOptions clock;
  std::uint64_t shards = 1;
  std::uint64_t seed = 0;
  std::uint64_t jobs = 1;
  Limits limits;
};

struct Report {
  /// If there is an error among them, nothing was written.
  Diagnostics diagnostics;
  std::vector<std::string> written;
  /// How many rows the query gave, if there was input and the derivation gave the same.
  std::optional<std::size_t> rows_agreed;
};

/// Reads the query and the catalog from `files`. The input is read from disk, and the derivation
/// written there.
Report run(const FileSource& files, const Options& options,
           const sim::PlayerCallbacks& callbacks = {});

}  // namespace flowsim::query::compile
