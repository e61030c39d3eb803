#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/limits.hpp"
#include "sim/input/replay.hpp"

namespace flowsim::report {
struct Recording;
}

namespace flowsim::preview {

/// What to run, on what, and which results to give. How they look is the sink's affair.
struct Options {
  /// The catalog's file, or the folder that holds its flow.yaml.
  std::string source = ".";
  /// The derivation to show. It may be empty if the catalog has only one, and must be with `all`.
  std::string name;
  bool all = false;

  sim::InputOptions input;
  /// Drop documents of collections that the catalog does not know, rather than fail.
  bool ignore_unknown = false;
  sim::ReplayOptions replay;
  /// After the input, run every pending read and close every window.
  bool drain = false;

  /// A file of SQL to run after the shown derivation's migrations, or empty.
  std::string seed_state;
  /// What each shown module starts with as its state, unless this is absent.
  doc::Document initial_state;
  /// A folder of saved state to continue from, or empty. At most one of the two is set. Only
  /// `state_dir` is saved to, and only it may be new.
  std::string state_dir;
  std::string state_from;

  /// Give the story of this key in place of the documents. It is as the user typed it.
  std::optional<std::string> explain;
  /// Hold the documents back, and give one fully reduced document for each key at the end.
  bool reduced = false;
  bool dump_state = false;
  bool stats = false;
  /// Tell the sink the whole state of each shown derivation at the end, as flowctl does.
  bool output_state = false;
  /// If it is set, it gets the recording for an HTML report, even of a run that fails.
  std::optional<report::Recording>* recording = nullptr;

  std::uint64_t shards = 1;
  std::uint64_t seed = 0;
  /// These two are set under chaos, and mean what they do in sim::Options.
  bool shards_share_random = false;
  sim::Choices* choices = nullptr;
  Limits limits;
};

}  // namespace flowsim::preview
