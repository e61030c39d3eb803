#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/command.hpp"
#include "jobs/test/run.hpp"

namespace flowsim::cli {

struct TestOptions {
  std::vector<std::string> sources;
  std::vector<std::string> patterns;
  testing::RunOptions run;
  std::uint64_t shards = 1;
  std::uint64_t jobs = 1;
  /// Both are 0 when not given.
  std::uint64_t chaos = 0;
  std::uint64_t chaos_seed = 0;

  std::string format = "text";
  std::string junit;
  bool coverage = false;
  std::optional<double> min_coverage;
  bool update = false;
  bool watch = false;
};

Flags test_flags(TestOptions& options);

}  // namespace flowsim::cli
