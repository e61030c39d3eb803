#pragma once

#include <string_view>

#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "data/schema/reduce/tree.hpp"
#include "data/schema/validate/validator.hpp"

namespace flowsim::schema {

/// Reduces one validated document, the right side, into what came before it, the left side. Only
/// the right side's annotations count. A failure is a `reduction-failed` without a location.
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
  Status keep_extreme(const Step& step, int winning_order);
  Status sum(const Step& step);
  Status merge_schemas(const Step& step);

  Status set(const Step& step);
  Result<SetTerms> read_set_terms(const Step& step) const;
  Status try_set(const Step& step, const SetTerms& right);
  static Status keep_set_filter(const Step& step, const SetTerms& right);
  Status reduce_member(Tree& left, doc::Value right);

  void assign(Tree& left, doc::Value value) const {
    if (pass_ != Pass::Trial) left.assign(value);
  }
  Diagnostic failure(const Step& step, std::string_view why, std::string hint) const;

  const Annotations& right_;
  doc::Builder& scratch_;
  Pass pass_ = Pass::Full;
  bool is_associative_ = true;
};

}  // namespace flowsim::schema
