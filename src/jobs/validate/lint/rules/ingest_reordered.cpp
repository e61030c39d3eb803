#include <fmt/core.h>

#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// A flag for each collection: whether its documents can reach a derivation that keeps state.
std::vector<bool> feeding_state(const plan::Plan& plan, plan::DerivationSet reached) {
  std::vector<bool> feeds(plan.collections.size());
  std::vector<plan::DerivationId> pending;
  for (plan::DerivationId id = 0; id < reached.size(); ++id) {
    if (reached[id]) pending.push_back(id);
  }
  while (!pending.empty()) {
    const plan::Derivation& derivation = plan.derivations[pending.back()];
    pending.pop_back();
    for (const plan::Transform& transform : derivation.transforms) {
      feeds[transform.source] = true;
      const auto upstream = plan.derivation_of(transform.source);
      if (!upstream || reached[*upstream]) continue;
      reached[*upstream] = true;
      pending.push_back(*upstream);
    }
  }
  return feeds;
}

void check_ingest(const plan::Ingest& step, const Location& where, const doc::Key& key,
                  Diagnostics& found) {
  for (std::size_t i = 1; i < step.documents.size(); ++i) {
    const doc::Value before = step.documents[i - 1].root();
    const doc::Value after = step.documents[i].root();
    if (doc::compare_keys(key, before, after) <= 0) continue;
    found.add(note("ingest-reordered", where,
                   fmt::format("Flow sorts a step's documents by key, so {} is read before {}",
                               doc::key_to_json(key, after), doc::key_to_json(key, before)))
                  .with_hint("list them in key order, or split the step where order matters"));
    return;
  }
}

}  // namespace

// Order matters only where state is kept, so other collections are left alone.
void check_ingest_reordered(const CatalogFacts& facts, Diagnostics& found) {
  const plan::Plan& plan = facts.plan;
  const std::vector<bool> feeds = feeding_state(plan, facts.stateful);
  for (const plan::Test& test : plan.tests) {
    for (const plan::Step& step : test.steps) {
      const auto* ingest = std::get_if<plan::Ingest>(&step.action);
      if (ingest && feeds[ingest->collection]) {
        check_ingest(*ingest, step.where, plan.collections[ingest->collection].key, found);
      }
    }
  }
}

}  // namespace flowsim::lint
