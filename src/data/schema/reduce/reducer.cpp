#include "data/schema/reduce/reducer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "data/schema/reduce/schema_merge.hpp"
#include "data/schema/validate/decimal.hpp"

namespace flowsim::schema {
namespace {

__extension__ using Wide = __int128;

Wide widen(doc::Value integer) {
  return integer.is(doc::Kind::Integer) ? Wide{integer.as_integer()} : Wide{integer.as_unsigned()};
}

/// False if the sum overflows.
bool add_numbers(doc::Value a, doc::Value b, doc::Builder& out) {
  if (a.is(doc::Kind::Float) || b.is(doc::Kind::Float)) {
    const double total = a.to_double() + b.to_double();
    if (!std::isfinite(total)) return false;
    out.real(total);
    return true;
  }
  constexpr Wide kLeast = std::numeric_limits<std::int64_t>::min();
  const Wide total = widen(a) + widen(b);
  // Flow adds mixed signs by negating the negative one, which the least integer does not survive.
  if (widen(a) == kLeast || widen(b) == kLeast) return false;
  if (total < kLeast || total > std::numeric_limits<std::uint64_t>::max()) return false;
  if (total < 0) {
    out.integer(static_cast<std::int64_t>(total));
  } else {
    out.unsigned_integer(static_cast<std::uint64_t>(total));
  }
  return true;
}

/// An absent value counts as zero. One of a kind that cannot be summed gives text that is no
/// number.
std::string decimal_text(doc::Value value) {
  if (!value) return "0";
  if (value.is_number()) return exact_decimal(value);
  return value.is_string() ? std::string{value.as_string()} : "";
}

}  // namespace

Result<bool> Reducer::reduce_fully(Tree& left) {
  pass_ = Pass::Full;
  return reduce(left, right_.document());
}

Result<bool> Reducer::reduce_partially(Tree& left) {
  if (needs_trial(left)) {
    pass_ = Pass::Trial;
    is_associative_ = true;
    TRY(reduce(left, right_.document()));
    if (!is_associative_) return false;
  }
  pass_ = Pass::Partial;
  TRY(reduce(left, right_.document()));
  return true;
}

/// Whether any annotation could refuse this step. Most schemas have none, and skip the trial.
bool Reducer::needs_trial(const Tree& left) const {
  const doc::Value root = right_.document();
  const auto may_refuse = [&](const Annotation& annotation) {
    const Reduction* by = annotation.reduce;
    if (!by) return false;
    // A merge refuses a left side of another kind, and a keyed strategy may merge. At the root, the
    // kinds are compared directly below.
    const bool merges = by->strategy == Strategy::Merge || !by->key.empty();
    return !by->associative || (merges && annotation.at != root.packed().data());
  };
  return !left.is(root.kind()) || std::ranges::any_of(right_.within(root), may_refuse);
}

Result<const Reduction*> Reducer::reduction_at(doc::Value right) const {
  static const Reduction unannotated;
  const Reduction* found = nullptr;
  for (const Annotation& annotation : right_.at(right)) {
    if (!annotation.reduce) continue;
    if (found && *found != *annotation.reduce) {
      return error("reduction-failed", {},
                   fmt::format("{} matches two different `reduce` annotations",
                               name_place(pointer_to(right, right_.document()))))
          .with_detail("schema: " + found->where.file_and_line())
          .with_detail("schema: " + annotation.reduce->where.file_and_line())
          .with_hint("let only one of them apply, with `oneOf` or `if`, `then` and `else`");
    }
    found = annotation.reduce;
  }
  return found ? found : &unannotated;
}

Result<bool> Reducer::reduce(Tree& left, doc::Value right) {
  // What has nothing to reduce with is associative, so a trial has nothing to learn from it.
  if (pass_ == Pass::Trial && (left.is_missing() || !is_associative_)) return false;
  const Reduction& by = *TRY(reduction_at(right));
  TRY(apply({by, left, right}));
  // A partial reduction keeps the value, which has yet to delete what came before the left side.
  return by.deletes && pass_ == Pass::Full;
}

Status Reducer::apply(const Step& step) {
  switch (step.by.strategy) {
    case Strategy::Append: return append(step);
    case Strategy::JsonSchemaMerge: return merge_schemas(step);
    case Strategy::LastWriteWins: return last_write_wins(step);
    case Strategy::Maximize: return keep_extreme(step, 1);
    case Strategy::Merge: return merge(step, step.by.key);
    case Strategy::Minimize: return keep_extreme(step, -1);
    case Strategy::Set: return set(step);
    case Strategy::Sum: return sum(step);
    case Strategy::FirstWriteWins: break;
  }
  // The first write wins.
  if (step.left.is_missing()) assign(step.left, step.right);
  return {};
}

Diagnostic Reducer::failure(const Step& step, std::string_view why, std::string hint) const {
  doc::Document scratch;
  const doc::Value left = step.left.view(scratch);
  return error("reduction-failed", {},
               fmt::format("cannot reduce {} by `{}`: {}",
                           name_place(pointer_to(step.right, right_.document())),
                           name_of(step.by.strategy), why))
      .with_detail("earlier value: " + (left ? doc::to_brief_json(left) : "none"))
      .with_detail("later value: " + doc::to_brief_json(step.right))
      .with_detail("schema: " + step.by.where.file_and_line())
      .with_hint(std::move(hint));
}

Status Reducer::append(const Step& step) {
  const bool has_items = step.left.is(doc::Kind::Array);
  // A null on the left is accepted, and stays null whatever is appended.
  const bool is_null = step.left.is(doc::Kind::Null);
  if (!step.right.is_array() || !(has_items || is_null || step.left.is_missing())) {
    return failure(step, "it takes arrays", "write an array, or leave the property out");
  }
  if (step.left.is_missing()) assign(step.left, step.right);
  if (has_items && pass_ != Pass::Trial) step.left.append(step.right);
  return {};
}

Status Reducer::last_write_wins(const Step& step) {
  // With `associative: false`, only an equal value may be replaced in a partial step.
  if (pass_ == Pass::Trial && !step.by.associative) {
    doc::Document scratch;
    is_associative_ = doc::totally_equal(step.left.view(scratch), step.right);
  }
  assign(step.left, step.right);
  return {};
}

Status Reducer::merge(const Step& step, const ItemKey& key) {
  if (!step.right.is_object() && !step.right.is_array()) {
    return failure(step, "it takes objects and arrays",
                   "write an object or an array, or leave the property out");
  }
  // A left side of another kind is replaced, and so hides all that came before it. A partial step
  // would lose that fact, so it is associative only if there is no left side.
  if (!step.left.is(step.right.kind())) {
    if (pass_ != Pass::Full) {
      is_associative_ = step.left.is_missing();
      assign(step.left, step.right);
      return {};
    }
    // Merging into an empty container, unlike copying, carries out the deletions inside.
    step.left.assign_empty(step.right.kind());
  }
  return step.left.join(step.right, key, [this](Tree& left, doc::Value right) -> Status {
    if (TRY(reduce(left, right))) left.clear();
    return {};
  });
}

Status Reducer::keep_extreme(const Step& step, int winning_order) {
  static const ItemKey whole_value{doc::Pointer{}};
  const bool is_keyed = !step.by.key.empty();
  if (step.left.is_missing()) return last_write_wins(step);
  const int order = compare_by_key(is_keyed ? step.by.key : whole_value, step.left, step.right);
  const bool left_wins = order != 0 && (order > 0) == (winning_order > 0);
  if (left_wins) return {};
  if (!is_keyed) return last_write_wins(step);
  // Values with equal keys are merged. A winning right side is merged into nothing, so that its own
  // annotations still apply.
  if (order == 0) return merge(step, {});

  Tree winner;
  TRY(merge({step.by, winner, step.right}, {}));
  if (pass_ != Pass::Trial) step.left = std::move(winner);
  return {};
}

Status Reducer::sum(const Step& step) {
  if (pass_ == Pass::Trial) return {};
  doc::Document scratch;
  const doc::Value left = step.left.view(scratch);
  // A missing value counts as zero, and adding that changes only -0.0.
  if (!left && step.right.is_number() && !step.right.is(doc::Kind::Float)) {
    return last_write_wins(step);
  }

  scratch_.clear();
  if (!left && step.right.is_number()) {
    scratch_.real(0.0 + step.right.as_float());
  } else if (left.is_number() && step.right.is_number()) {
    if (!add_numbers(left, step.right, scratch_)) {
      return failure(step, "the total overflows",
                     "sum strings with `format: number`, which have no such limit");
    }
  } else {
    // A string on either side makes it an exact decimal sum, whose result is a string.
    const std::string left_text = decimal_text(left);
    const std::string right_text = decimal_text(step.right);
    const auto a = Decimal::parse(left_text);
    const auto b = Decimal::parse(right_text);
    if (!a || !b) {
      return failure(step, "it takes numbers, and strings that spell them",
                     "write a number, or leave the property out");
    }
    const auto total = a->plus(*b);
    if (!total) return failure(step, "the total has too many digits", "check the exponents");
    scratch_.string(*total);
  }
  step.left.assign(scratch_.view());
  return {};
}

Status Reducer::merge_schemas(const Step& step) {
  if (pass_ == Pass::Trial) return {};
  doc::Document scratch;
  const Result<doc::Document> merged = unite_schemas(step.left.view(scratch), step.right);
  if (!merged)
    return failure(step, merged.error().message, "write a JSON schema that Flow accepts");
  step.left.assign(merged->root());
  return {};
}

}  // namespace flowsim::schema
