#pragma once

#include <optional>
#include <span>
#include <vector>

#include "jobs/preview/report/recording.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::report {

/// Numbers the collections and transforms of a run as its recording does. A catalog may be large
/// and a test reach little of it, so what takes no part has no number.
class Graph {
 public:
  /// Borrows `plan`.
  Graph(const plan::Plan& plan, const plan::DerivationSet& running);

  /// Gives it a number, unless it has one. Those that a running derivation reads or derives do.
  Index include(plan::CollectionId id);
  std::optional<Index> collection(plan::CollectionId id) const { return collections_[id]; }
  /// These two are for derivations that run.
  Index target(plan::DerivationId id) const;
  Index transform(plan::DerivationId id, std::size_t transform) const {
    return first_transforms_[id] + transform;
  }

  /// The collections and transforms, with nothing counted yet.
  Counts outline(std::span<const plan::DerivationId> shown) const;

 private:
  const plan::Plan& plan_;
  std::vector<plan::DerivationId> running_;
  std::vector<std::optional<Index>> collections_;
  std::size_t collection_count_ = 0;
  std::vector<Index> first_transforms_;
};

}  // namespace flowsim::report
