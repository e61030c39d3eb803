#include "data/schema/reduce/tree.hpp"

#include <list>
#include <map>
#include <set>

#include "base/assert.hpp"
#include "data/doc/order.hpp"

namespace flowsim::schema {
namespace {

/// Shorter arrays are searched from the front.
constexpr std::size_t kMinIndexedItems = 16;
/// About what a node of a list, map or set takes besides its value.
constexpr std::size_t kLinkBytes = 48;

using ItemList = std::list<Tree>;

/// These overloads let `order_by` compare trees, items of a list and packed values with each other.
doc::Value component(const Tree& tree, const doc::Pointer& pointer, doc::Document& scratch) {
  return tree.find(pointer, scratch);
}
doc::Value component(ItemList::iterator item, const doc::Pointer& pointer, doc::Document& scratch) {
  return item->find(pointer, scratch);
}
doc::Value component(doc::Value value, const doc::Pointer& pointer, doc::Document& /*scratch*/) {
  return pointer.find(value);
}

template <typename A, typename B>
int order_by(const ItemKey& key, const A& a, const B& b) {
  doc::Document left;
  doc::Document right;
  for (const doc::Pointer& pointer : key) {
    const int order =
        doc::compare_totally(component(a, pointer, left), component(b, pointer, right));
    if (order != 0) return order;
  }
  return 0;
}

/// Strictly: two items with the same key do not ascend.
bool ascends(doc::Value array, const ItemKey& key) {
  for (std::size_t i = 1; i < array.size(); ++i) {
    if (order_by(key, array.item(i - 1), array.item(i)) >= 0) return false;
  }
  return true;
}

}  // namespace

struct ItemOrder {
  using is_transparent = void;
  const ItemKey* key;

  template <typename A, typename B>
  bool operator()(const A& a, const B& b) const {
    return order_by(*key, a, b) < 0;
  }
};

using ItemIndex = std::set<ItemList::iterator, ItemOrder>;

struct Tree::Branch {
  doc::Kind kind;
  std::map<std::string, Tree, std::less<>> members;
  ItemList items;
  /// Every item, for as long as they strictly ascend by the index's key.
  std::unique_ptr<ItemIndex> index;
};

/// One merge-join of a packed array into an open one.
///
/// Flow assumes that both are sorted by the key, and walks them together from the front. Unsorted
/// arrays must give the result of that same walk, so it is the general case here. But adding one
/// item at a time to a long array would then take quadratic time. So while both sides really do
/// ascend, an index finds the place at which the walk would have stopped.
///
/// With an empty key every two items compare equal, so the walk pairs them by position.
class Tree::ItemJoin {
 public:
  ItemJoin(Branch& array, const ItemKey& key, Unpaired unpaired)
      : items_{array.items}, index_{array.index}, key_{key}, unpaired_{unpaired} {}

  Status run(doc::Value other, Visit visit) {
    const bool may_index = !key_.empty() && unpaired_ == Unpaired::Keep && ascends(other, key_);
    if (!may_index || (index_ && *index_->key_comp().key != key_)) index_.reset();
    if (may_index && !index_ && items_.size() >= kMinIndexedItems) build_index();

    for (const doc::Value partner : other.items()) {
      seek(partner);
      const bool is_paired = at_ != items_.end() && order_by(key_, at_, partner) == 0;
      // An unpaired partner visits a new, missing item, which `settle` removes if it stays missing.
      if (!is_paired) at_ = items_.emplace(at_);
      Status status = visit(*at_, partner);
      // Even after a failure, since no missing item may stay in the list.
      settle(partner, is_paired);
      TRY(std::move(status));
    }
    if (unpaired_ == Unpaired::Drop) items_.erase(at_, items_.end());
    return {};
  }

 private:
  /// Builds none if the items do not ascend.
  void build_index() {
    for (auto item = std::next(items_.begin()); item != items_.end(); ++item) {
      if (order_by(key_, std::prev(item), item) >= 0) return;
    }
    index_ = std::make_unique<ItemIndex>(ItemOrder{&key_});
    for (auto item = items_.begin(); item != items_.end(); ++item) {
      index_->insert(index_->end(), item);
    }
  }

  /// Moves `at_` to the first item that is not before `partner`.
  void seek(doc::Value partner) {
    if (index_) {
      entry_ = index_->lower_bound(partner);
      at_ = entry_ == index_->end() ? items_.end() : *entry_;
      return;
    }
    while (at_ != items_.end() && order_by(key_, at_, partner) < 0) {
      at_ = unpaired_ == Unpaired::Drop ? items_.erase(at_) : std::next(at_);
    }
  }

  /// Moves past the item that was just visited.
  void settle(doc::Value partner, bool was_paired) {
    if (at_->is_missing()) {
      if (index_ && was_paired) index_->erase(entry_);
      at_ = items_.erase(at_);
      return;
    }
    // An item's own reduction may have changed its key.
    if (index_ && order_by(key_, at_, partner) != 0) index_.reset();
    if (index_ && !was_paired) index_->insert(entry_, at_);
    ++at_;
  }

  ItemList& items_;
  std::unique_ptr<ItemIndex>& index_;
  const ItemKey& key_;
  Unpaired unpaired_;
  ItemList::iterator at_ = items_.begin();
  /// The place of `at_` in the index, while there is one.
  ItemIndex::iterator entry_;
};

Tree::Tree() = default;
Tree::Tree(Tree&& other) noexcept = default;
Tree& Tree::operator=(Tree&& other) noexcept = default;
Tree::~Tree() = default;

doc::Kind Tree::kind() const {
  ASSERT(!is_missing());
  return branch_ ? branch_->kind : doc::Value{packed_.data()}.kind();
}

void Tree::clear() {
  packed_.clear();
  branch_.reset();
}

void Tree::assign(doc::Value value) {
  packed_ = value.packed();
  branch_.reset();
}

void Tree::assign_empty(doc::Kind kind) {
  ASSERT(kind == doc::Kind::Array || kind == doc::Kind::Object);
  packed_.clear();
  branch_ = std::make_unique<Branch>(Branch{kind});
}

Tree::Branch& Tree::open() {
  if (branch_) return *branch_;
  ASSERT(!is_missing());
  const std::string packed = std::exchange(packed_, {});
  const doc::Value value{packed.data()};
  assign_empty(value.kind());
  if (value.is_array()) {
    append(value);
  } else {
    for (const auto [name, member] : value.members()) {
      branch_->members.emplace_hint(branch_->members.end(), name, Tree{})->second.assign(member);
    }
  }
  return *branch_;
}

void Tree::append(doc::Value array) {
  Branch& branch = open();
  ASSERT(branch.kind == doc::Kind::Array);
  branch.index.reset();
  for (const doc::Value item : array.items()) branch.items.emplace_back().assign(item);
}

std::size_t Tree::member_count() { return open().members.size(); }

Tree* Tree::member(std::string_view name) {
  const auto found = open().members.find(name);
  return found == branch_->members.end() ? nullptr : &found->second;
}

void Tree::set_member(std::string_view name, Tree value) {
  open().members.insert_or_assign(std::string{name}, std::move(value));
}

Tree Tree::take_member(std::string_view name) {
  const auto found = open().members.find(name);
  if (found == branch_->members.end()) return {};
  return std::move(branch_->members.extract(found).mapped());
}

Status Tree::join(doc::Value other, const ItemKey& key, Visit visit, Unpaired unpaired) {
  ASSERT(is(other.kind()));
  if (other.is_object()) return join_members(other, visit, unpaired);
  return ItemJoin{open(), key, unpaired}.run(other, visit);
}

Status Tree::join_members(doc::Value other, Visit visit, Unpaired unpaired) {
  auto& members = open().members;
  if (unpaired == Unpaired::Drop) {
    std::erase_if(members, [&](const auto& member) { return !other.find(member.first); });
  }
  auto at = members.begin();
  for (const auto [name, partner] : other.members()) {
    const auto is_paired = [&at, &members, wanted = name] {
      return at != members.end() && at->first == wanted;
    };
    // Documents of one key mostly have the same properties, which spares the search.
    bool found = is_paired();
    if (!found) {
      at = members.lower_bound(name);
      found = is_paired();
    }
    if (found) {
      TRY(visit(at->second, partner));
      at = at->second.is_missing() ? members.erase(at) : std::next(at);
    } else {
      Tree added;
      TRY(visit(added, partner));
      if (!added.is_missing()) members.emplace_hint(at, name, std::move(added));
    }
  }
  return {};
}

const Tree* Tree::child(const doc::Pointer::Step& step) const {
  if (step.index && *step.index < branch_->items.size()) {
    return &*std::next(branch_->items.begin(), static_cast<std::ptrdiff_t>(*step.index));
  }
  const auto found = branch_->members.find(step.name);
  return found == branch_->members.end() ? nullptr : &found->second;
}

doc::Value Tree::find(const doc::Pointer& pointer, doc::Document& scratch) const {
  const Tree* tree = this;
  std::size_t taken = 0;
  while (tree && tree->branch_ && taken < pointer.steps().size()) {
    tree = tree->child(pointer.steps()[taken++]);
  }
  if (!tree || tree->is_missing()) return {};
  if (!tree->branch_) return pointer.find(doc::Value{tree->packed_.data()}, taken);
  doc::Builder builder;
  tree->pack(builder);
  scratch = builder.finish();
  return scratch.root();
}

void Tree::pack(doc::Builder& out) const {
  ASSERT(!is_missing());
  if (!branch_) return out.value(doc::Value{packed_.data()});
  if (branch_->kind == doc::Kind::Array) {
    out.begin_array();
  } else {
    out.begin_object();
  }
  for (const Tree& item : branch_->items) item.pack(out);
  for (const auto& [name, member] : branch_->members) member.pack(out.key(name));
  out.end();
}

std::size_t Tree::footprint() const {
  std::size_t bytes = sizeof(Tree) + packed_.size();
  if (!branch_) return bytes;
  bytes += sizeof(Branch) + (branch_->index ? branch_->index->size() * kLinkBytes : 0);
  for (const Tree& item : branch_->items) bytes += kLinkBytes + item.footprint();
  for (const auto& [name, member] : branch_->members) {
    bytes += kLinkBytes + sizeof(std::string) + name.size() + member.footprint();
  }
  return bytes;
}

int compare_by_key(const ItemKey& key, const Tree& a, doc::Value b) { return order_by(key, a, b); }

}  // namespace flowsim::schema
