#pragma once

#include <string>

#include "cli/commands/replay.hpp"

namespace flowsim::cli {

struct QueryOptions {
  std::string sql;
  std::string file;
  /// Empty for no catalog.
  std::string source;
  sim::InputOptions input;
  bool ignore_unknown = false;
  sim::ClockOptions clock;
  bool no_drain = false;
  /// The file of row windows, or empty.
  std::string windows;
  bool predict = false;
  std::string output = "jsonl";
  std::uint64_t seed = 0;
  std::uint64_t jobs = 1;
  Limits limits;
};

}  // namespace flowsim::cli
