#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/plan/plan.hpp"
#include "sim/scheduler/field_watch.hpp"
#include "sim/scheduler/options.hpp"

namespace flowsim::testing {

struct RunOptions {
  std::uint32_t shards = 1;
  std::uint64_t seed = 0;
  bool shards_share_random = false;
  Limits limits;
  /// Skip, rather than fail, a test that needs a derivation that flowsim cannot run.
  bool skip_unsupported = false;
  std::vector<sim::Observer*> observers;
  /// Set under chaos.
  sim::Choices* choices = nullptr;
};

enum class Verdict { Passed, Failed, Skipped };

struct Outcome {
  const plan::Test* test = nullptr;
  Verdict verdict = Verdict::Passed;
  /// The step that failed, or else the test.
  Location where;
  /// Why it failed or was skipped. A diff is in its details.
  std::optional<Diagnostic> cause;
  /// What the user should know even of a pass.
  std::vector<std::string> remarks;
  /// The seed under which it failed, if it passed without chaos.
  std::optional<std::uint64_t> chaos_seed;
  sim::FieldWatch fields;
};

/// A remark, if the test reads state whose rows every shard would have, and would see them twice.
std::optional<std::string> reason_for_one_shard(const plan::Plan& plan, const plan::Test& test,
                                                const RunOptions& options);

/// Runs one test from nothing, on the calling thread, up to its first failing step.
Outcome run_test(const plan::Plan& plan, const plan::Test& test, const RunOptions& options);

}  // namespace flowsim::testing
