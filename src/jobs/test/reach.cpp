#include "jobs/test/reach.hpp"

#include <fmt/core.h>

#include <utility>
#include <variant>
#include <vector>

#include "base/function_ref.hpp"

namespace flowsim::testing {
namespace {

using plan::CollectionId;
using plan::DerivationId;

class ReachFinder {
 public:
  ReachFinder(const plan::Plan& plan, const plan::Test& test)
      : plan_{plan},
        test_{test},
        is_ingested_(plan.collections.size()),
        readers_(plan.collections.size()),
        is_needed_(plan.derivations.size()) {
    reach_.running.resize(plan.derivations.size());
    for (const plan::Step& step : test.steps) {
      const auto* ingest = std::get_if<plan::Ingest>(&step.action);
      if (ingest) is_ingested_[ingest->collection] = true;
    }
    if (test.has(&plan::StepTraits::plays_input)) {
      for (CollectionId id = 0; id < is_ingested_.size(); ++id) {
        if (!plan.derivation_of(id)) is_ingested_[id] = true;
      }
    }
    for (DerivationId id = 0; id < plan.derivations.size(); ++id) {
      for (const plan::Transform& transform : plan.derivations[id].transforms) {
        readers_[transform.source].push_back(id);
      }
    }
    is_downstream_ = follow_documents([](DerivationId) { return true; });
  }

  Reach find() && {
    for (std::size_t index = 0; index < test_.steps.size(); ++index) {
      Status runnable = require_step(test_.steps[index]);
      if (runnable) continue;
      reach_.obstacle = Reach::Obstacle{index, std::move(runnable).error()};
      return std::move(reach_);
    }
    follow_documents([this](DerivationId id) { return run_if_able(id); });
    return std::move(reach_);
  }

 private:
  /// The derivations that the ingested documents come to. `passes_on` is asked once of each.
  plan::DerivationSet follow_documents(FunctionRef<bool(DerivationId)> passes_on) const {
    plan::DerivationSet reached(plan_.derivations.size());
    std::vector<CollectionId> written;
    for (CollectionId id = 0; id < is_ingested_.size(); ++id) {
      if (is_ingested_[id]) written.push_back(id);
    }
    while (!written.empty()) {
      const CollectionId source = written.back();
      written.pop_back();
      for (const DerivationId reader : readers_[source]) {
        if (reached[reader]) continue;
        reached[reader] = true;
        if (passes_on(reader)) written.push_back(plan_.derivations[reader].collection);
      }
    }
    return reached;
  }

  bool is_stood_in_for(DerivationId id) const {
    return is_ingested_[plan_.derivations[id].collection] && !is_downstream_[id];
  }

  Status require_step(const plan::Step& step) {
    const plan::StepTraits traits = step.traits();
    if (traits.uses_state_of) {
      const auto id = plan_.derivation_of(*traits.uses_state_of);
      ASSERT(id);
      if (!plan_.derivations[*id].can_run()) return plan_.derivations[*id].cannot_run(step.where);
      reach_.running[*id] = true;
    }
    for (const CollectionId checked : traits.checked_collections()) {
      const auto id = plan_.derivation_of(checked);
      if (!id) continue;
      const plan::Derivation& derivation = plan_.derivations[*id];
      if (derivation.is_disabled()) return derivation.cannot_run(step.where);
      TRY(require_upstream(*id, step.where));
    }
    return {};
  }

  /// Marks `checked` as running, with all that it depends on, or fails at `where`.
  Status require_upstream(DerivationId checked, const Location& where) {
    std::vector<DerivationId> waiting{checked};
    while (!waiting.empty()) {
      const DerivationId id = waiting.back();
      waiting.pop_back();
      if (is_needed_[id]) continue;
      is_needed_[id] = true;
      const plan::Derivation& derivation = plan_.derivations[id];
      if (!derivation.can_run()) {
        if (is_stood_in_for(id)) continue;
        if (!derivation.is_disabled()) return derivation.cannot_run(where);
        warn_of_disabled(derivation);
        continue;
      }
      reach_.running[id] = true;
      for (const plan::Transform& transform : derivation.transforms) {
        if (const auto source = plan_.derivation_of(transform.source)) waiting.push_back(*source);
      }
    }
    return {};
  }

  /// It is no obstacle, since Flow would not run it either.
  void warn_of_disabled(const plan::Derivation& derivation) {
    reach_.warnings.add(
        warning("derivation-not-run", derivation.spec->kind.where,
                fmt::format("{} is disabled, so a test that checks what is downstream of it sees "
                            "none of its output",
                            derivation.name))
            .with_hint("remove `disable` from its `shards`, or ingest straight into it"));
  }

  bool run_if_able(DerivationId id) {
    const plan::Derivation& derivation = plan_.derivations[id];
    if (derivation.is_disabled()) return false;
    reach_.running[id] = derivation.can_run();
    if (reach_.running[id]) return true;
    // No check depends on it, but in Flow it would read the documents, and might fail on them.
    const Diagnostic cause = derivation.cannot_run({});
    reach_.warnings.add(
        note("derivation-not-run", derivation.spec->kind.where,
             fmt::format("{} did not run, though a test writes to what it reads", derivation.name))
            .with_detail(cause.message)
            .with_hint(cause.hint));
    return false;
  }

  const plan::Plan& plan_;
  const plan::Test& test_;
  /// For each collection.
  std::vector<bool> is_ingested_;
  std::vector<std::vector<DerivationId>> readers_;
  /// Downstream of an ingest, whether or not what lies between can run.
  plan::DerivationSet is_downstream_;
  /// At or upstream of what a step checks.
  plan::DerivationSet is_needed_;
  Reach reach_;
};

}  // namespace

Reach reach_of(const plan::Plan& plan, const plan::Test& test) {
  return ReachFinder{plan, test}.find();
}

}  // namespace flowsim::testing
