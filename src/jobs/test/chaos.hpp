#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "jobs/test/run.hpp"

/// Flow's test runner always takes one path: one shard, one order of reads, no restart. Production
/// is free to take others. Chaos runs a test again with a seed making those choices, and so finds a
/// derivation that is right only by luck.
namespace flowsim::testing {

/// From `first` to `last`, both included. None if `last` is the smaller.
struct ChaosSeeds {
  std::uint64_t first = 1;
  std::uint64_t last = 0;
  /// How many runs may go into shrinking a failure. With none, it is not explained either.
  std::uint64_t most_runs = 300;
};

/// Something that passes when it is run plainly: a test, or a replay.
struct ChaosSubject {
  std::function<TestResult(const RunOptions&)> run;
  /// The derivations that can have led to a failure.
  std::function<plan::DerivationSet(const TestResult&)> suspects;
};

/// The failure under the lowest seed that has one. Up to `jobs` seeds run at once.
std::optional<TestResult> find_chaos_failure(const plan::Plan& plan, const ChaosSubject& subject,
                                             const RunOptions& options, ChaosSeeds seeds,
                                             std::size_t jobs);

/// Runs a test plainly, and if it passes, once under each seed. The first failure is shrunk to the
/// fewest shards and choices that still fail, and its remarks describe those.
TestResult run_test_under_chaos(const plan::Plan& plan, const plan::Test& test,
                                const RunOptions& options, ChaosSeeds seeds);

}  // namespace flowsim::testing
