#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "engines/stream/window/aggregate.hpp"

namespace flowsim::stream {

struct PaneNode;

/// One group's panes, by start. A row goes into one pane, and a window is the sum of a run of them.
///
/// The panes are the leaves of a binary trie over the bits of their start times. Each branch caches
/// the totals below it, so a window takes a logarithmic number of merges. It is a trie, and not a
/// balanced tree, because a trie's form depends only on which panes there are. Floats are thus
/// added in the same order, and round alike, after the state has been saved and restored.
///
/// Aggregates that keep their values, such as quantiles, are not cached, since every level would
/// hold another copy of them. They are merged from the leaves.
class PaneTree {
 public:
  /// `aggregates` must outlive it.
  explicit PaneTree(std::span<const Aggregate> aggregates);
  ~PaneTree();

  Status add(Instant pane, std::span<const doc::Value> arguments, std::uint64_t arrival);
  /// The first pane that starts at or after `from`.
  std::optional<Instant> first_from(Instant from) const;
  /// The totals of the panes that start in [from, to). May use `scratch`.
  const Totals& sum(Instant from, Instant to, Totals& scratch);
  void drop_before(Instant time);

  std::size_t footprint() const { return footprint_; }
  void save(SavedWriter& out) const;
  void restore(SavedReader& in);

 private:
  /// Finds the pane, or adds it empty.
  PaneNode& leaf(Instant pane);

  std::span<const Aggregate> aggregates_;
  std::unique_ptr<PaneNode> root_;
  PaneNode* last_used_ = nullptr;
  std::size_t footprint_ = 0;
};

}  // namespace flowsim::stream
