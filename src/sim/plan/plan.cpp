#include "sim/plan/plan.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace flowsim::plan {
namespace {

/// Appends `root` and what it reads to `order`, sources first, skipping what is `visited`. It
/// keeps its own stack, since a chain of derivations may be long.
void visit_upstream(const Plan& plan, DerivationId root, DerivationSet& visited,
                    std::vector<DerivationId>& order) {
  struct Visit {
    DerivationId derivation;
    std::size_t next_transform = 0;
  };
  std::vector<Visit> path;
  const auto enter = [&](std::optional<DerivationId> id) {
    if (!id || visited[*id]) return;
    visited[*id] = true;
    path.push_back({*id});
  };
  for (enter(root); !path.empty();) {
    const auto& transforms = plan.derivations[path.back().derivation].transforms;
    if (path.back().next_transform < transforms.size()) {
      enter(plan.derivation_of(transforms[path.back().next_transform++].source));
    } else {
      order.push_back(path.back().derivation);
      path.pop_back();
    }
  }
}

}  // namespace

Diagnostic Derivation::cannot_run(Location where) const {
  if (is_disabled()) {
    return error("disabled-derivation", std::move(where), fmt::format("{} is disabled", name))
        .with_hint("remove `disable` from its `shards`");
  }
  if (program) return program->check_runtime().at(where).error();
  return error(
             "unsupported-derivation", std::move(where),
             fmt::format("{} is a {} derivation, which flowsim cannot run", name, spec->kind.value))
      .with_hint("run it with flowctl");
}

CollectionId Plan::add_unlisted_collection(std::string name) {
  collections.push_back(collection::only_named(std::move(name)));
  ++unlisted_count;
  return collections.size() - 1;
}

std::optional<CollectionId> Plan::find_collection(std::string_view name) const {
  const auto listed_end = collections.end() - static_cast<std::ptrdiff_t>(unlisted_count);
  const auto found = std::partition_point(collections.begin(), listed_end,
                                          [&](const auto& one) { return one.name < name; });
  if (found == listed_end || found->name != name) return std::nullopt;
  return found - collections.begin();
}

std::optional<DerivationId> Plan::find_derivation(std::string_view name) const {
  const auto collection = find_collection(name);
  return collection ? derivation_of(*collection) : std::nullopt;
}

std::optional<DerivationId> Plan::derivation_of(CollectionId collection) const {
  const auto found =
      std::partition_point(derivations.begin(), derivations.end(),
                           [&](const Derivation& one) { return one.collection < collection; });
  if (found == derivations.end() || found->collection != collection) return std::nullopt;
  return found - derivations.begin();
}

DerivationSet Plan::upstream_of(CollectionId collection) const {
  DerivationSet upstream(derivations.size());
  std::vector<DerivationId> order;
  if (const auto own = derivation_of(collection)) visit_upstream(*this, *own, upstream, order);
  return upstream;
}

std::vector<DerivationId> Plan::upstream_first() const {
  DerivationSet visited(derivations.size());
  std::vector<DerivationId> order;
  for (DerivationId id = 0; id < derivations.size(); ++id)
    visit_upstream(*this, id, visited, order);
  return order;
}

std::vector<std::string> Plan::collection_names() const {
  std::vector<std::string> names;
  names.reserve(collections.size());
  for (const auto& collection : collections) names.push_back(collection.name);
  return names;
}

}  // namespace flowsim::plan
