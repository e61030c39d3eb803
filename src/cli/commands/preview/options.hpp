#pragma once

#include <deque>
#include <string>

#include "cli/commands/replay.hpp"

namespace flowsim::cli {

struct PreviewOptions {
  std::string source = ".";
  std::string name;
  bool all = false;
  sim::InputOptions input;
  bool ignore_unknown = false;
  sim::ClockOptions clock;
  bool drain = false;
  std::string seed_state;
  std::string state_dir;
  std::string state_from;

  /// Empty for the default, which depends on `all`.
  std::string output;
  bool reduced = false;
  bool dump_state = false;
  bool trace = false;
  bool stats = false;

  std::uint64_t shards = 1;
  std::uint64_t seed = 0;
  std::uint64_t jobs = 1;
  Limits limits;

  std::deque<std::int64_t> sessions;
  bool output_state = false;
};

Flags preview_flags(PreviewOptions& options);

}  // namespace flowsim::cli
