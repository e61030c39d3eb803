#include "data/schema/validate/evaluator.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace flowsim::schema {
namespace {

/// References that fan out can take exponential time, so one evaluation follows only this many,
/// and more for each byte of the value.
constexpr std::uint64_t kBaseReferences = 1'000'000;
constexpr std::uint64_t kReferencesPerByte = 100;

}  // namespace

bool SchemaEvaluator::evaluate(const Subschema& subschema, doc::Value value, bool annotate) {
  ASSERT(depth_ == 0 && scope_.empty());
  annotate_ = annotate;
  limit_ = Limit::None;
  references_left_ = kBaseReferences + kReferencesPerByte * value.packed().size();
  annotations_.clear();
  return apply(subschema, value) && limit_ == Limit::None;
}

bool SchemaEvaluator::exceed(Limit limit, const Subschema& schema, doc::Value value) {
  fail(schema, "$ref", value);
  if (limit_ == Limit::None) limit_ = limit;
  // Every later reference now fails at once, so the evaluation unwinds quickly.
  references_left_ = 0;
  return false;
}

bool SchemaEvaluator::attempt(const Subschema& schema, doc::Value value, bool track) {
  const std::size_t annotated = annotations_.size();
  const std::size_t evaluated = evaluated_.size();
  if (apply(schema, value, track)) return true;
  annotations_.resize(annotated);
  evaluated_.resize(evaluated);
  return false;
}

bool SchemaEvaluator::apply_keywords(const Subschema& schema, doc::Value value, bool track) {
  const Types type = Types::of(value);
  if (!schema.types.overlaps(type)) return fail(schema, "type", value);
  if (!schema.constrained.overlaps(type)) return true;
  // Most values are scalars under a few bounds, where there is nothing to descend to.
  const bool is_leaf = !value.is_object() && !value.is_array() && !schema.logic && !annotate_;
  return is_leaf ? check_scalar(schema, value) : descend(schema, value, track);
}

bool SchemaEvaluator::descend(const Subschema& schema, doc::Value value, bool track) {
  if (depth_ >= kMaxDepth) return exceed(Limit::Depth, schema, value);
  ++depth_;
  const bool passed = schema.logic ? apply_with_logic(schema, value, track)
                                   : apply_assertions(schema, value, track);
  --depth_;
  if (annotate_ && (schema.reduce || schema.redact)) {
    annotations_.push_back({value.packed().data(), schema.reduce.get(), schema.redact.get()});
  }
  return passed;
}

bool SchemaEvaluator::apply_with_logic(const Subschema& schema, doc::Value value, bool track) {
  const Subschema* rest = nullptr;
  if (value.is_object()) rest = schema.logic->unevaluated_properties;
  if (value.is_array()) rest = schema.logic->unevaluated_items;
  const bool tracks = track || rest != nullptr;
  const std::size_t first_evaluated = evaluated_.size();

  const bool enters_scope = !schema.resource->dynamic_anchors.empty();
  if (enters_scope) scope_.push_back(schema.resource);
  const bool passed = apply_assertions(schema, value, tracks) &&
                      apply_logic(schema, value, tracks) &&
                      (rest == nullptr || apply_unevaluated(*rest, value, first_evaluated));
  if (enters_scope) scope_.pop_back();
  if (!track) evaluated_.resize(first_evaluated);
  return passed;
}

bool SchemaEvaluator::apply_logic(const Subschema& schema, doc::Value value, bool track) {
  const Logic& logic = *schema.logic;
  if (logic.ref && !follow(schema, schema_.target_of(*logic.ref), value, track)) return false;
  if (logic.dynamic_ref && !follow(schema, dynamic_target(*logic.dynamic_ref), value, track)) {
    return false;
  }
  for (const Subschema* part : logic.all_of) {
    if (!apply(*part, value, track)) return false;
  }
  if (!logic.any_of.empty() && !apply_any_of(schema, value, track)) return false;
  if (!logic.one_of.empty() && !apply_one_of(schema, value, track)) return false;
  if (logic.negated && attempt(*logic.negated, value)) return fail(schema, "not", value);
  if (logic.condition && !apply_condition(logic, value, track)) return false;
  for (const auto& [name, dependent] : logic.dependent_schemas) {
    if (value.find(name) && !apply(*dependent, value, track)) return false;
  }
  return true;
}

bool SchemaEvaluator::follow(const Subschema& from, const Subschema& target, doc::Value value,
                             bool track) {
  if (references_left_ == 0) return exceed(Limit::Work, from, value);
  if (depth_ >= kMaxDepth) return exceed(Limit::Depth, from, value);
  --references_left_;
  const bool enters_scope = target.resource != nullptr && !target.resource->dynamic_anchors.empty();
  if (enters_scope) scope_.push_back(target.resource);
  const bool passed = apply(target, value, track);
  if (enters_scope) scope_.pop_back();
  return passed;
}

/// A `$dynamicRef` is an ordinary reference unless its target's resource has a `$dynamicAnchor` of
/// that name. Then the outermost resource being evaluated that has such an anchor wins.
const Subschema& SchemaEvaluator::dynamic_target(const Reference& reference) const {
  const Subschema& initial = schema_.target_of(reference);
  if (!initial.resource || !initial.resource->dynamic_anchors.contains(reference.fragment)) {
    return initial;
  }
  for (const Resource* resource : scope_) {
    const auto found = resource->dynamic_anchors.find(reference.fragment);
    if (found != resource->dynamic_anchors.end()) return *found->second;
  }
  return initial;
}

bool SchemaEvaluator::apply_any_of(const Subschema& schema, doc::Value value, bool track) {
  bool matched = false;
  for (const Subschema* branch : schema.logic->any_of) {
    matched = attempt(*branch, value, track) || matched;
    // Later branches matter only for what they annotate or evaluate.
    if (matched && !track && !annotate_) break;
  }
  return matched || fail(schema, "anyOf", value);
}

bool SchemaEvaluator::apply_one_of(const Subschema& schema, doc::Value value, bool track) {
  std::size_t matches = 0;
  for (const Subschema* branch : schema.logic->one_of) {
    if (attempt(*branch, value, track)) ++matches;
  }
  return matches == 1 || fail(schema, "oneOf", value, {}, matches);
}

bool SchemaEvaluator::apply_condition(const Logic& logic, doc::Value value, bool track) {
  const Subschema* chosen = attempt(*logic.condition, value, track) ? logic.then : logic.otherwise;
  return chosen == nullptr || apply(*chosen, value, track);
}

/// Applies `rest` to each child whose index is not in `evaluated_` from `first_evaluated` on.
bool SchemaEvaluator::apply_unevaluated(const Subschema& rest, doc::Value value,
                                        std::size_t first_evaluated) {
  const auto first = static_cast<std::ptrdiff_t>(first_evaluated);
  const auto last = static_cast<std::ptrdiff_t>(evaluated_.size());
  std::sort(evaluated_.begin() + first, evaluated_.end());
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (std::binary_search(evaluated_.begin() + first, evaluated_.begin() + last, i)) continue;
    if (!apply(rest, value.is_array() ? value.item(i) : value.member(i).value)) return false;
    evaluated_.push_back(i);
  }
  return true;
}

}  // namespace flowsim::schema
