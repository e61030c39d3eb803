#include "jobs/preview/output.hpp"

#include <utility>
#include <vector>

namespace flowsim::preview {

Output::Output(const plan::Plan& plan, const Scope& scope, bool reduced, Sink& sink)
    : plan_{plan}, sink_{sink} {
  for (const plan::DerivationId id : scope.shown) {
    std::optional<schema::Combiner>& reducer = reducers_[id];
    if (!reduced) continue;
    const collection::Collection& collection = plan.collections[plan.derivations[id].collection];
    reducer.emplace(*collection.read_schema, collection.key, schema::Combiner::Mode::Full);
  }
}

Status Output::on(const sim::Committed& commit) {
  if (commit.documents.empty()) return {};
  const auto shown = reducers_.find(commit.derivation);
  if (shown == reducers_.end()) return {};
  std::optional<schema::Combiner>& reducer = shown->second;
  if (!reducer) return sink_.on_documents(commit.derivation, commit.documents);

  for (const schema::Combined& published : commit.documents) {
    Status added = reducer->add(published.document, published.provenance);
    if (added) continue;
    added.error().where = published.provenance.origin.location();
    return std::move(added.error())
        .with_detail("while reducing what this line led to in " +
                     plan_.derivations[commit.derivation].name);
  }
  return {};
}

Status Output::finish() {
  for (auto& [id, reducer] : reducers_) {
    if (reducer) {
      std::vector<schema::Combined> reduced;
      TRY(reducer->drain(reduced));
      // A key whose last reduction deleted it would have no row in a materialization either.
      std::erase_if(reduced, [](const schema::Combined& one) { return one.deleted; });
      if (!reduced.empty()) TRY(sink_.on_documents(id, reduced));
    }
    TRY(sink_.end_documents(id));
  }
  return {};
}

}  // namespace flowsim::preview
