#pragma once

#include <map>
#include <vector>

#include "jobs/test/diff.hpp"
#include "jobs/test/run.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::testing {

/// Runs the steps of one test on a simulation of its own.
class StepRunner final : private sim::Listener<sim::Committed> {
 public:
  /// Borrows `plan` and `test`.
  StepRunner(const plan::Plan& plan, const plan::Test& test, const RunOptions& options);

  /// A step whose expectation is not met fails with `mismatch`.
  Status run(const plan::Step& step);
  /// Runs what the last step left pending, unless the test is timed.
  Status finish();

  /// What a `verify` or `verifyState` step finds, after waiting as that step does.
  Result<std::vector<doc::Document>> observe(const plan::Step& step);
  sim::Simulation& simulation() { return simulation_; }

 private:
  Status on(const sim::Committed& commit) override;
  sim::Options simulation_options(const RunOptions& options);
  Status log(plan::CollectionId id, std::span<const schema::Combined> documents);

  Status ingest(const plan::Step& step);
  Status seed_state(const plan::Step& step);
  Status verify(const plan::Step& step);
  Result<std::vector<doc::Document>> reduced_documents(const plan::Step& step);
  Result<std::vector<doc::Document>> state_rows(const plan::Step& step);
  Result<std::vector<sql::Database*>> state_of(const plan::Step& step);

  const plan::Plan& plan_;
  const plan::Test& test_;
  Differ differ_;
  /// Everything written to each collection that the test verifies.
  std::map<plan::CollectionId, std::vector<schema::Combined>> written_;
  MemoryAccount memory_;
  sim::Simulation simulation_;
};

}  // namespace flowsim::testing
