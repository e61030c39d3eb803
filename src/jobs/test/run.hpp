#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/plan/plan.hpp"
#include "sim/scheduler/field_watch.hpp"
#include "sim/scheduler/options.hpp"

namespace flowsim::testing {

struct Transcript;

struct RunOptions {
  std::uint32_t shards = 1;
  std::uint64_t seed = 0;
  /// Gives the values of random() that one shard would get, however many shards there are.
  bool shards_share_random = false;
  Limits limits;
  /// Skip, rather than fail, a test that needs a derivation that flowsim cannot run.
  bool skip_unsupported = false;
  /// Give each result a `transcript`.
  bool records = false;
  std::vector<sim::Observer*> observers;
  /// Instances of modules that outlast the test, as in sim::Options.
  std::map<plan::DerivationId, std::shared_ptr<engine::ShardGroup>> groups;
  /// Set under chaos.
  sim::Choices* choices = nullptr;
};

enum class Verdict { Passed, Failed, Skipped };

/// What it takes to run a failure under chaos again.
struct ChaosReplay {
  std::string catalog;
  /// Of random(), as in RunOptions.
  std::uint64_t seed = 0;
  std::uint64_t chaos_seed = 0;
};

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::Passed;
  /// The step that failed, or else the test.
  Location where;
  /// Why it failed or was skipped. A diff is in its details.
  std::optional<Diagnostic> cause;
  /// What the user should know even of a pass.
  std::vector<std::string> remarks;
  /// Warnings and notes about the catalog, whatever the verdict. A suite reports them after its
  /// tests, and reports those with the same place and message once.
  Diagnostics warnings;
  /// What modules printed, if it failed.
  std::vector<std::string> logs;
  /// Set if it failed only under chaos.
  std::optional<ChaosReplay> replay;
  /// The index of the step that failed.
  std::optional<std::size_t> failed_step;
  /// If it was asked for. Under chaos or `fuzz` it is of the run that failed, or else the first.
  std::shared_ptr<const Transcript> transcript;
  /// Which fields its lambdas were given. Unlike the rest, this refers to the plan.
  sim::FieldWatch fields;
};

/// Why the test has to run on one shard, as a remark, if it does. A migration's rows, and those of
/// a `seedState` without a key, are on every shard, so a `verifyState` would find each several
/// times.
std::optional<std::string> reason_for_one_shard(const plan::Plan& plan, const plan::Test& test,
                                                const RunOptions& options);

/// Runs one test from nothing, on the calling thread, up to its first failing step. The plan must
/// have no errors. The test need not be one of its own.
TestResult run_test(const plan::Plan& plan, const plan::Test& test, const RunOptions& options);

}  // namespace flowsim::testing
