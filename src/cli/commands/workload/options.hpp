#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/replay.hpp"

namespace flowsim::cli {

/// What the `workload` commands take between them.
struct WorkloadOptions {
  std::string file;
  std::string store;
  /// The window of `run`, or the range of `plan` and `backfill`.
  std::optional<Instant> from;
  std::optional<Instant> to;
  std::string request;
  std::map<std::string, doc::Document> parameters;
  std::uint64_t run = 0;
  std::vector<std::string> tasks;

  sim::InputOptions input;
  std::uint64_t seed = 0;
  std::uint64_t jobs = 1;
  Limits limits;
};

}  // namespace flowsim::cli
