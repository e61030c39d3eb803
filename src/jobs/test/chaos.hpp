#pragma once

#include <cstdint>

#include "jobs/test/run.hpp"

/// Flow's test runner always takes one path: one shard, one order of reads, no restart. Production
/// is free to take others. Chaos runs a test again with a seed making those choices, and so finds a
/// derivation that is right only by luck.
namespace flowsim::testing {

/// From `first` to `last`, both included. None if `last` is the smaller.
struct ChaosSeeds {
  std::uint64_t first = 1;
  std::uint64_t last = 0;
};

/// Runs a test plainly, and if it passes, once under each seed. The first failure is shrunk to the
/// fewest shards and choices that still fail, and its remarks describe those.
TestResult run_test_under_chaos(const plan::Plan& plan, const plan::Test& test,
                                const RunOptions& options, ChaosSeeds seeds);

}  // namespace flowsim::testing
