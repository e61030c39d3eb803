#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "data/doc/pointer.hpp"

namespace flowsim::schema {

/// What orders the items of an array. Empty means their positions.
using ItemKey = std::vector<doc::Pointer>;

/// A value that reductions change in place, so that a step costs what it adds and not what has
/// accumulated. It is in one of three states:
///
/// - missing: there is no value, as for a property that the left side lacks;
/// - packed: a copy of a value's bytes, as every scalar is;
/// - open: an array or object whose children are Trees. A packed one opens, one level at a time,
///   when a step first reaches inside it.
class Tree {
 public:
  /// What `join` does with the children that the other side does not have.
  enum class Unpaired { Keep, Drop };
  /// Gets a child, perhaps missing, and its partner. A child that is left missing is removed.
  using Visit = FunctionRef<Status(Tree& child, doc::Value partner)>;

  Tree();
  Tree(Tree&& other) noexcept;
  Tree& operator=(Tree&& other) noexcept;
  ~Tree();

  bool is_missing() const { return packed_.empty() && !branch_; }
  /// Only for one that is not missing.
  doc::Kind kind() const;
  bool is(doc::Kind wanted) const { return !is_missing() && kind() == wanted; }

  void clear();
  /// Copies `value`.
  void assign(doc::Value value);
  /// Becomes an empty array or object.
  void assign_empty(doc::Kind kind);
  /// Adds the items of `array` to this, which must be an array too.
  void append(doc::Value array);

  /// These are for an object. `member` is null for a name that it does not have.
  std::size_t member_count();
  Tree* member(std::string_view name);
  void set_member(std::string_view name, Tree value);
  /// Missing for a name that it does not have.
  Tree take_member(std::string_view name);

  /// Visits each child of `other`, a container of the same kind, with the child here that has its
  /// name, position or key. Keyed arrays are merge-joined, as if they were sorted.
  Status join(doc::Value other, const ItemKey& key, Visit visit,
              Unpaired unpaired = Unpaired::Keep);

  /// What is at `pointer`, or absent. It is packed into `scratch` if it is not packed already.
  doc::Value find(const doc::Pointer& pointer, doc::Document& scratch) const;
  doc::Value view(doc::Document& scratch) const { return find({}, scratch); }
  void pack(doc::Builder& out) const;
  /// Walks the whole tree.
  std::size_t footprint() const;

 private:
  struct Branch;
  class ItemJoin;

  Branch& open();
  Status join_members(doc::Value other, Visit visit, Unpaired unpaired);
  const Tree* child(const doc::Pointer::Step& step) const;

  /// At most one of these is in use.
  std::string packed_;
  std::unique_ptr<Branch> branch_;
};

/// Orders two values by `key`. An absent component comes before null.
int compare_by_key(const ItemKey& key, const Tree& a, doc::Value b);

}  // namespace flowsim::schema
