#include "jobs/preview/output.hpp"

#include <vector>

namespace flowsim::preview {

Output::Output(const plan::Plan& plan, const Scope& scope, bool reduced, Sink& sink) : sink_{sink} {
  for (const plan::DerivationId id : scope.shown) {
    std::optional<ReducedCollection>& reducer = reducers_[id];
    if (reduced) reducer.emplace(plan.collections[plan.derivations[id].collection]);
  }
}

Status Output::on(const sim::Committed& commit) {
  if (commit.documents.empty()) return {};
  const auto shown = reducers_.find(commit.derivation);
  if (shown == reducers_.end()) return {};
  std::optional<ReducedCollection>& reducer = shown->second;
  if (!reducer) return sink_.on_documents(commit.derivation, commit.documents);

  for (const schema::Combined& published : commit.documents) {
    TRY(reducer->add(published.document, published.provenance));
  }
  return {};
}

Status Output::finish() {
  for (auto& [id, reducer] : reducers_) {
    if (reducer) {
      const std::vector<schema::Combined> reduced = TRY(reducer->finish());
      if (!reduced.empty()) TRY(sink_.on_documents(id, reduced));
    }
    TRY(sink_.end_documents(id));
  }
  return {};
}

}  // namespace flowsim::preview
