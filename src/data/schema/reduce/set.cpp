// The `set` strategy of Reducer.
//
// A set is an object of up to three terms. `add` lists members. `remove` or `intersect`, never
// both, is a filter on the members that earlier documents added. A step applies the right side's
// filter to the left side's `add`, and then unites the two `add`s.
//
// A full reduction has seen every earlier document, so it ends with `add` alone. A partial one has
// not, so it also keeps one filter that does the work of both sides' filters.

#include <set>

#include "base/assert.hpp"
#include "data/schema/reduce/reducer.hpp"

namespace flowsim::schema {
namespace {

constexpr std::string_view kAdd = "add";
constexpr std::string_view kRemove = "remove";
constexpr std::string_view kIntersect = "intersect";

/// A term of `set`, which is started as an empty one of the kind of `like` if it is not there.
Tree& term_of(Tree& set, std::string_view name, doc::Value like) {
  if (!set.member(name)) {
    Tree term;
    term.assign_empty(like.kind());
    set.set_member(name, std::move(term));
  }
  return *set.member(name);
}

Status drop_member(Tree& member, doc::Value /*partner*/) {
  member.clear();
  return {};
}

Status subtract(Tree& term, doc::Value members, const ItemKey& key) {
  return term.join(members, key, &drop_member);
}

Status restrict_to(Tree& term, doc::Value members, const ItemKey& key) {
  const auto leave = [](Tree& /*member*/, doc::Value /*partner*/) { return Status{}; };
  return term.join(members, key, leave, Tree::Unpaired::Drop);
}

/// Replaces `term` with those of `members` that it does not have.
Status complement_in(Tree& term, doc::Value members, const ItemKey& key) {
  const auto flip = [](Tree& member, doc::Value partner) {
    if (!member.is_missing()) return drop_member(member, partner);
    member.assign(partner);
    return Status{};
  };
  return term.join(members, key, flip, Tree::Unpaired::Drop);
}

}  // namespace

/// The right side's terms. Any may be absent.
struct Reducer::SetTerms {
  doc::Value add;
  doc::Value remove;
  doc::Value intersect;
};

/// Checks that both sides are well-formed sets, whose terms are all arrays or all objects.
Result<Reducer::SetTerms> Reducer::read_set_terms(const Step& step) const {
  Tree& left = step.left;
  const doc::Value right = step.right;
  const bool has_left = left.is(doc::Kind::Object);
  std::size_t known = 0;
  std::size_t arrays = 0;
  std::size_t objects = 0;
  const auto count = [&](doc::Kind kind) {
    ++known;
    if (kind == doc::Kind::Array) ++arrays;
    if (kind == doc::Kind::Object) ++objects;
  };
  for (const std::string_view name : {kAdd, kRemove, kIntersect}) {
    if (const Tree* term = has_left ? left.member(name) : nullptr) count(term->kind());
    if (const doc::Value term = right.find(name)) count(term.kind());
  }

  const SetTerms terms{right.find(kAdd), right.find(kRemove), right.find(kIntersect)};
  if (!right.is_object() || (!has_left && !left.is_missing()) ||
      known != right.size() + (has_left ? left.member_count() : 0)) {
    return failure(step, "it takes objects with only `add`, `remove` and `intersect`",
                   "put the members under one of those");
  }
  if ((terms.remove && terms.intersect) ||
      (has_left && left.member(kRemove) && left.member(kIntersect))) {
    return failure(step, "one value has both `remove` and `intersect`",
                   "leave the removed members out of `intersect`");
  }
  if (arrays != known && objects != known) {
    return failure(step, "its terms must be all arrays or all objects",
                   "use one kind in every document");
  }
  return terms;
}

Status Reducer::set(const Step& step) {
  const SetTerms right = TRY(read_set_terms(step));
  if (pass_ == Pass::Trial) return try_set(step, right);
  if (step.left.is_missing()) step.left.assign_empty(doc::Kind::Object);

  if (Tree* added = step.left.member(kAdd)) {
    if (right.remove) TRY(subtract(*added, right.remove, step.by.key));
    if (right.intersect) TRY(restrict_to(*added, right.intersect, step.by.key));
  }
  if (right.add) {
    const auto unite = [this](Tree& left, doc::Value member) {
      return reduce_member(left, member);
    };
    TRY(term_of(step.left, kAdd, right.add).join(right.add, step.by.key, unite));
  }
  if (pass_ == Pass::Partial) return keep_set_filter(step, right);
  step.left.take_member(kRemove);
  step.left.take_member(kIntersect);
  return {};
}

/// Only members that are added on both sides, and not filtered out in between, can fail a trial.
Status Reducer::try_set(const Step& step, const SetTerms& right) {
  Tree* added = step.left.member(kAdd);
  if (!added || !right.add) return {};
  std::set<const Tree*> filtered;
  if (const doc::Value filter = right.remove ? right.remove : right.intersect) {
    TRY(added->join(filter, step.by.key, [&](Tree& member, doc::Value /*partner*/) {
      if (!member.is_missing()) filtered.insert(&member);
      return Status{};
    }));
  }
  return added->join(right.add, step.by.key, [&](Tree& member, doc::Value partner) {
    const bool is_listed = filtered.contains(&member);
    const bool survives = right.intersect ? is_listed : !is_listed;
    return survives ? reduce_member(member, partner) : Status{};
  });
}

/// Folds the right side's filter into the left side's, for the members that came before both:
///
/// - intersect A, then intersect B: intersect what is in both
/// - intersect A, then remove B: intersect A without B
/// - remove A, then intersect B: intersect B without A
/// - remove A, then remove B: remove what is in either
Status Reducer::keep_set_filter(const Step& step, const SetTerms& right) {
  ASSERT(!right.remove || !right.intersect);
  const ItemKey& key = step.by.key;
  if (Tree* kept = step.left.member(kIntersect)) {
    if (right.intersect) return restrict_to(*kept, right.intersect, key);
    return right.remove ? subtract(*kept, right.remove, key) : Status{};
  }
  if (right.intersect) {
    Tree removed = step.left.take_member(kRemove);
    if (removed.is_missing()) removed.assign_empty(right.intersect.kind());
    TRY(complement_in(removed, right.intersect, key));
    step.left.set_member(kIntersect, std::move(removed));
    return {};
  }
  if (!right.remove) return {};
  return term_of(step.left, kRemove, right.remove)
      .join(right.remove, key, [](Tree& member, doc::Value partner) {
        member.assign(partner);
        return Status{};
      });
}

Status Reducer::reduce_member(Tree& left, doc::Value right) {
  if (left.is_missing()) {
    assign(left, right);
  } else {
    // A member leaves a set by `remove`, never by `delete`.
    TRY(reduce(left, right));
  }
  return {};
}

}  // namespace flowsim::schema
