#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>

#include "engines/stream/window/aggregate.hpp"

namespace flowsim::stream {

struct PaneNode;

/// One group's panes, by start. A row goes into one pane, and a window is the sum of a run of
/// them. They are the leaves of a binary trie whose branches cache their totals, so a window takes
/// a logarithmic number of merges, in an order that depends only on which panes there are.
class PaneTree {
 public:
  /// `aggregates` must outlive it.
  explicit PaneTree(std::span<const Aggregate> aggregates);
  ~PaneTree();

  Status add(Instant pane, std::span<const doc::Value> arguments);
  /// The first pane that starts at or after `from`.
  std::optional<Instant> first_from(Instant from) const;
  /// The totals of the panes that start in [from, to). May use `scratch`.
  const Totals& sum(Instant from, Instant to, Totals& scratch);
  void drop_before(Instant time);

  std::size_t footprint() const { return footprint_; }
  void save(SavedWriter& out) const;
  void restore(SavedReader& in);

 private:
  PaneNode& leaf(Instant pane);

  std::span<const Aggregate> aggregates_;
  std::unique_ptr<PaneNode> root_;
  PaneNode* last_used_ = nullptr;
  std::size_t footprint_ = 0;
};

}  // namespace flowsim::stream
