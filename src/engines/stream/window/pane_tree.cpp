#include "engines/stream/window/pane_tree.hpp"

#include <bit>
#include <cstdint>

#include "base/assert.hpp"

namespace flowsim::stream {

struct PaneNode {
  /// The keys that may lie under it: one for a leaf, and otherwise all with some prefix.
  std::uint64_t low;
  std::uint64_t high;
  /// A branch holds only the aggregates that do not keep their values.
  Totals totals;
  PaneNode* parent = nullptr;
  /// A branch has both.
  std::unique_ptr<PaneNode> left;
  std::unique_ptr<PaneNode> right;
  /// If a branch's totals are out of date, so are those of all above it.
  bool stale = false;

  bool is_leaf() const { return low == high; }
  bool covers(std::uint64_t key) const { return low <= key && key <= high; }
  /// Of a leaf, with an allowance for the branch that it brings.
  std::size_t footprint() const { return 2 * (sizeof(PaneNode) + totals.footprint()); }
};

namespace {

constexpr std::uint64_t kTopBit = std::uint64_t{1} << 63;

/// Flipping the sign bit makes unsigned keys order as signed times do, even before 1970.
std::uint64_t pane_key(Instant start) {
  return static_cast<std::uint64_t>(unix_micros(start)) ^ kTopBit;
}

Instant pane_start(const PaneNode& leaf) {
  return from_unix_micros(static_cast<std::int64_t>(leaf.low ^ kTopBit));
}

/// Stops at the first stale branch, since those above it are stale already.
void mark_stale(PaneNode* branch) {
  for (; branch && !branch->stale; branch = branch->parent) branch->stale = true;
}

const PaneNode* first_leaf(const PaneNode* node, std::uint64_t from) {
  if (!node || node->high < from) return nullptr;
  if (node->is_leaf()) return node;
  const PaneNode* found = first_leaf(node->left.get(), from);
  return found ? found : first_leaf(node->right.get(), from);
}

template <typename Visit>
void each_leaf(const PaneNode* node, std::uint64_t low, std::uint64_t high, const Visit& visit) {
  if (!node || node->high < low || node->low > high) return;
  if (node->is_leaf()) return visit(*node);
  each_leaf(node->left.get(), low, high, visit);
  each_leaf(node->right.get(), low, high, visit);
}

const Totals& fresh_totals(PaneNode& node) {
  if (node.stale) {
    ASSERT(!node.is_leaf());
    node.stale = false;
    node.totals.clear();
    node.totals.merge_only(Totals::Part::FixedSize, fresh_totals(*node.left));
    node.totals.merge_only(Totals::Part::FixedSize, fresh_totals(*node.right));
  }
  return node.totals;
}

/// Merges the largest subtrees that lie wholly within the keys from `low` to `high`.
void merge_cached(PaneNode& node, std::uint64_t low, std::uint64_t high, Totals& into) {
  if (node.high < low || node.low > high) return;
  if (low <= node.low && node.high <= high)
    return into.merge_only(Totals::Part::FixedSize, fresh_totals(node));
  merge_cached(*node.left, low, high, into);
  merge_cached(*node.right, low, high, into);
}

}  // namespace

PaneTree::PaneTree(std::span<const Aggregate> aggregates) : aggregates_{aggregates} {}
PaneTree::~PaneTree() = default;

PaneNode& PaneTree::leaf(Instant pane) {
  const std::uint64_t key = pane_key(pane);
  PaneNode* parent = nullptr;
  std::unique_ptr<PaneNode>* place = &root_;
  while (*place && (*place)->covers(key)) {
    if ((*place)->is_leaf()) return **place;
    parent = place->get();
    const std::uint64_t middle = parent->low + (parent->high - parent->low) / 2;
    place = key <= middle ? &parent->left : &parent->right;
  }
  // The search ended at a subtree that does not cover the key. A new branch takes its place, over
  // the prefix that the two share, with the subtree on one side and the new leaf on the other.
  if (*place) {
    // A mask of the highest bit in which they differ, and all bits below it.
    const std::uint64_t below = ~std::uint64_t{0} >> std::countl_zero(key ^ (*place)->low);
    auto branch = std::make_unique<PaneNode>(
        PaneNode{key & ~below, key | below, Totals{aggregates_}, parent});
    const bool goes_left = key < (*place)->low;
    parent = branch.get();
    (*place)->parent = parent;
    if (goes_left) {
      branch->right = std::move(*place);
    } else {
      branch->left = std::move(*place);
    }
    *place = std::move(branch);
    place = goes_left ? &parent->left : &parent->right;
  }
  *place = std::make_unique<PaneNode>(PaneNode{key, key, Totals{aggregates_}, parent});
  footprint_ += (*place)->footprint();
  mark_stale(parent);
  return **place;
}

Status PaneTree::add(Instant pane, std::span<const doc::Value> arguments, std::uint64_t arrival) {
  if (!last_used_ || last_used_->low != pane_key(pane)) last_used_ = &leaf(pane);
  mark_stale(last_used_->parent);
  footprint_ -= last_used_->footprint();
  Status added = last_used_->totals.add(arguments, arrival);
  footprint_ += last_used_->footprint();
  return added;
}

std::optional<Instant> PaneTree::first_from(Instant from) const {
  const PaneNode* found = first_leaf(root_.get(), pane_key(from));
  return found ? std::optional{pane_start(*found)} : std::nullopt;
}

const Totals& PaneTree::sum(Instant from, Instant to, Totals& scratch) {
  const std::uint64_t low = pane_key(from);
  const std::uint64_t high = pane_key(to) - 1;
  const PaneNode* first = first_leaf(root_.get(), low);
  // A window of one pane, as a tumble's is, needs no merging or copying.
  if (first && first->low <= high) {
    const PaneNode* second = first_leaf(root_.get(), first->low + 1);
    if (!second || second->low > high) return first->totals;
  }
  scratch.clear();
  if (root_) merge_cached(*root_, low, high, scratch);
  if (scratch.keeps_values()) {
    each_leaf(root_.get(), low, high, [&](const PaneNode& pane) {
      scratch.merge_only(Totals::Part::KeptValues, pane.totals);
    });
  }
  return scratch;
}

void PaneTree::drop_before(Instant time) {
  while (root_) {
    std::unique_ptr<PaneNode>* above = nullptr;
    std::unique_ptr<PaneNode>* place = &root_;
    while (!(*place)->is_leaf()) {
      above = place;
      place = &(*place)->left;
    }
    if ((*place)->low >= pane_key(time)) return;
    footprint_ -= (*place)->footprint();
    if (last_used_ == place->get()) last_used_ = nullptr;
    if (!above) return root_.reset();
    // A branch has two children, so the leaf's parent goes with it and its sibling moves up.
    std::unique_ptr<PaneNode> sibling = std::move((*above)->right);
    sibling->parent = (*above)->parent;
    mark_stale(sibling->parent);
    *above = std::move(sibling);
  }
}

void PaneTree::save(SavedWriter& out) const {
  each_leaf(root_.get(), 0, ~std::uint64_t{0}, [&](const PaneNode& pane) {
    out.maybe_instant(pane_start(pane));
    pane.totals.save(out);
  });
  out.maybe_instant(std::nullopt);
}

void PaneTree::restore(SavedReader& in) {
  while (const std::optional<Instant> start = in.maybe_instant()) {
    in.require(!first_from(*start));
    if (in.damaged()) return;
    PaneNode& pane = leaf(*start);
    footprint_ -= pane.footprint();
    pane.totals.restore(in);
    footprint_ += pane.footprint();
  }
}

}  // namespace flowsim::stream
