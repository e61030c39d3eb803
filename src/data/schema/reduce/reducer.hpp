#pragma once

#include <string_view>

#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "data/schema/reduce/tree.hpp"
#include "data/schema/validate/validator.hpp"

namespace flowsim::schema {

/// Reduces one validated document, the right side, into what came before it, the left side. Only
/// the right side's annotations count. A failure is a `reduction-failed` without a location.
///
/// It starts at the root, and applies the strategy annotated there. Strategies such as `merge` and
/// `set` pair up the children of the two sides and recur; the others end the descent.
///
/// The left side is changed in place, and nothing can undo that. But a partial step may find, deep
/// inside, that it is not associative, and must then leave the left side as it was. So where that
/// could happen the walk is made twice: first as a trial that writes nothing, and then in earnest.
class Reducer {
 public:
  /// `right` and `scratch` are borrowed.
  Reducer(const Annotations& right, doc::Builder& scratch) : right_{right}, scratch_{scratch} {}

  /// For a left side that starts at its key's first document. True if the root is deleted.
  Result<bool> reduce_fully(Tree& left);
  /// False, with `left` as it was, if the step is not associative.
  Result<bool> reduce_partially(Tree& left);
  /// The strategy for a value of the right side.
  Result<const Reduction*> reduction_at(doc::Value right) const;

 private:
  /// A trial is a partial step that changes nothing, and only looks for what is not associative.
  enum class Pass { Full, Partial, Trial };

  /// One location being reduced.
  struct Step {
    const Reduction& by;
    Tree& left;
    doc::Value right;
  };
  struct SetTerms;

  bool needs_trial(const Tree& left) const;
  /// True if the location is to be deleted.
  Result<bool> reduce(Tree& left, doc::Value right);
  Status apply(const Step& step);
  Status append(const Step& step);
  Status last_write_wins(const Step& step);
  Status merge(const Step& step, const ItemKey& key);
  /// `winning_order` is 1 for `maximize` and -1 for `minimize`.
  Status keep_extreme(const Step& step, int winning_order);
  Status sum(const Step& step);
  Status merge_schemas(const Step& step);

  Status set(const Step& step);
  Result<SetTerms> read_set_terms(const Step& step) const;
  Status try_set(const Step& step, const SetTerms& right);
  static Status keep_set_filter(const Step& step, const SetTerms& right);
  Status reduce_member(Tree& left, doc::Value right);

  /// Does nothing in a trial.
  void assign(Tree& left, doc::Value value) const {
    if (pass_ != Pass::Trial) left.assign(value);
  }
  Diagnostic failure(const Step& step, std::string_view why, std::string hint) const;

  const Annotations& right_;
  doc::Builder& scratch_;
  Pass pass_ = Pass::Full;
  /// What the trial has found so far.
  bool is_associative_ = true;
};

}  // namespace flowsim::schema
