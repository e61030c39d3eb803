#include "jobs/preview/report/graph.hpp"

#include "base/assert.hpp"

namespace flowsim::report {

Graph::Graph(const plan::Plan& plan, const plan::DerivationSet& running)
    : plan_{plan},
      collections_(plan.collections.size()),
      first_transforms_(plan.derivations.size()) {
  Index transform_count = 0;
  for (const plan::DerivationId id : plan.upstream_first()) {
    const plan::Derivation& derivation = plan.derivations[id];
    if (!running[id] || !derivation.program) continue;
    running_.push_back(id);
    first_transforms_[id] = transform_count;
    transform_count += derivation.transforms.size();
    for (const plan::Transform& reader : derivation.transforms) include(reader.source);
    include(derivation.collection);
  }
}

Index Graph::include(plan::CollectionId id) {
  if (!collections_[id]) collections_[id] = collection_count_++;
  return *collections_[id];
}

Index Graph::target(plan::DerivationId id) const {
  const std::optional<Index> index = collections_[plan_.derivations[id].collection];
  ASSERT(index);
  return *index;
}

Counts Graph::outline(std::span<const plan::DerivationId> shown) const {
  Counts counts;
  counts.collections.resize(collection_count_);
  for (plan::CollectionId id = 0; id < collections_.size(); ++id) {
    if (const auto index = collections_[id]) {
      counts.collections[*index].name = plan_.collections[id].name;
    }
  }
  for (const plan::DerivationId id : shown) counts.collections[target(id)].is_shown = true;
  for (const plan::DerivationId id : running_) {
    for (const plan::Transform& reader : plan_.derivations[id].transforms) {
      counts.transforms.push_back(
          {reader.name, *collections_[reader.source], target(id), reader.read_delay});
    }
  }
  return counts;
}

}  // namespace flowsim::report
