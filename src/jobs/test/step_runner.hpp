#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/test/diff.hpp"
#include "jobs/test/journal.hpp"
#include "jobs/test/run.hpp"
#include "jobs/test/steps/reduced_views.hpp"
#include "sim/input/merged_input.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::testing {

/// What a step expected, beside what it found.
struct Comparison {
  /// Borrowed from the step.
  std::span<const doc::Document> expected;
  std::vector<doc::Document> actual;
  /// What pairs the two lists off. Empty if only their positions do.
  doc::Key key;
};

/// Runs the steps of one test, in turn, on a simulation of its own. What each kind of step does is
/// in steps/, and this holds what they share.
class StepRunner final : private sim::Listener<sim::Committed> {
 public:
  /// Borrows `plan`. The test must have no obstacle, as reach.hpp finds them.
  StepRunner(const plan::Plan& plan, const plan::Test& test, const RunOptions& options);

  /// `step` must be one of the test's. If its expectation is not met, it fails with `mismatch`.
  Status run(const plan::Step& step);
  /// Runs the delayed reads that the last step left pending, unless the test is timed.
  Status finish();
  /// Set if the latest step failed on its expectation. The test can go on after such a failure.
  const std::optional<Comparison>& mismatch() const { return mismatch_; }

  // The rest is for the steps.

  const plan::Plan& plan() const { return plan_; }
  sim::Simulation& simulation() { return simulation_; }
  bool is_timed() const { return is_timed_; }
  void become_timed() { is_timed_ = true; }
  /// It follows the checked collections, if the traits of some step ask for it.
  const Journal& journal() const { return journal_; }
  /// Those whose documents some step checks.
  std::vector<plan::CollectionId> checked_collections() const;
  /// Keeps input for as long as the simulation, whose documents point into it.
  sim::MergedInput& keep(std::unique_ptr<sim::MergedInput> input) {
    return *inputs_.emplace_back(std::move(input));
  }
  const Differ& differ() const { return differ_; }
  ReducedViews& views() { return views_; }
  /// What is added here becomes the `warnings` of the test's result.
  Diagnostics& warnings() { return warnings_; }

  /// Keeps documents that were written to a collection, if some step of the test checks it.
  Status keep_written(plan::CollectionId id, std::span<const schema::Combined> documents);
  /// All that was written to a collection so far. The step's traits must say that it checks it.
  const std::vector<schema::Combined>& written_to(plan::CollectionId id) const;
  /// The derivation of a collection that has to have one.
  plan::DerivationId derivation_of(plan::CollectionId id) const;
  /// The database of each shard of that derivation.
  Result<std::vector<sql::Database*>> state_of(plan::CollectionId id, const Location& where);
  /// If the two lists differ, fails with `message` and a diff that calls each item a `noun`.
  Status expect(Comparison comparison, std::string_view noun, const Location& where,
                std::string message);

 private:
  Status on(const sim::Committed& commit) override;
  sim::Options simulation_options(const plan::Test& test, const RunOptions& options);

  const plan::Plan& plan_;
  bool is_timed_;
  Differ differ_;
  ReducedViews views_;
  Journal journal_;
  std::vector<std::unique_ptr<sim::MergedInput>> inputs_;
  std::map<plan::CollectionId, std::vector<schema::Combined>> written_;
  MemoryAccount memory_;
  std::optional<Comparison> mismatch_;
  Diagnostics warnings_;
  /// Last, since its options are made from the members above.
  sim::Simulation simulation_;
};

}  // namespace flowsim::testing
