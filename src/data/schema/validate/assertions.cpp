// The half of SchemaEvaluator that checks one value against the keywords of its own type.

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/doc/order.hpp"
#include "data/schema/validate/decimal.hpp"
#include "data/schema/validate/evaluator.hpp"

namespace flowsim::schema {
namespace {

/// `doc::compare_totally`, without a call for the kinds that bounds and enums nearly always have.
[[gnu::always_inline]] inline int compare_scalars(doc::Value a, doc::Value b) {
  if (a.is_string() && b.is_string()) return doc::compare_names(a.as_string(), b.as_string());
  if (!a.is(doc::Kind::Integer) || !b.is(doc::Kind::Integer)) return doc::compare_totally(a, b);
  return a.as_integer() < b.as_integer() ? -1 : static_cast<int>(a.as_integer() > b.as_integer());
}

bool is_listed(doc::Value value, doc::Value sorted) {
  for (std::size_t low = 0, high = sorted.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    const int order = compare_scalars(sorted.item(middle), value);
    if (order == 0) return true;
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return false;
}

/// Finds names, asked for in ascending order, among a subschema's sorted properties.
class PropertyCursor {
 public:
  explicit PropertyCursor(const ObjectRules& rules)
      : next_{rules.properties.data()}, end_{next_ + rules.properties.size()} {}

  const ObjectRules::Property* seek(std::string_view name) {
    if (next_ == end_) return nullptr;
    // A document mostly has the next property.
    if (doc::same_name(next_->name, name)) return next_++;
    if (doc::compare_names(next_->name, name) > 0) return nullptr;
    next_ = first_from(name, next_ + 1, end_);
    return next_ != end_ && doc::same_name(next_->name, name) ? next_++ : nullptr;
  }

 private:
  [[gnu::noinline]] static const ObjectRules::Property* first_from(
      std::string_view name, const ObjectRules::Property* first,
      const ObjectRules::Property* last) {
    const auto is_before = [&](const ObjectRules::Property& property) {
      return doc::compare_names(property.name, name) < 0;
    };
    // If it does not, it mostly skips one.
    return first == last || !is_before(*first) ? first
                                               : std::partition_point(first + 1, last, is_before);
  }

  const ObjectRules::Property* next_;
  const ObjectRules::Property* end_;
};

/// In binary, as Flow does it: 12.5 is a multiple of 0.01, and 19.99 is not. `divisor` is positive.
bool is_multiple(doc::Value number, doc::Value divisor) {
  if (number.is(doc::Kind::Float)) {
    const double quotient = number.as_float() / divisor.to_double();
    return std::isfinite(quotient) && std::trunc(quotient) == quotient;
  }
  if (divisor.is(doc::Kind::Float)) return std::fmod(number.to_double(), divisor.as_float()) == 0;
  const bool is_negative = number.is(doc::Kind::Integer) && number.as_integer() < 0;
  const std::uint64_t size = is_negative ? 0 - number.as_unsigned() : number.as_unsigned();
  return size % divisor.as_unsigned() == 0;
}

/// True if `bound` is empty. Otherwise `text` must be a decimal that is not beyond it: below it for
/// a `side` of -1, or above it for 1.
bool is_within(std::string_view text, const std::string& bound, int side) {
  if (bound.empty()) return true;
  const auto number = Decimal::parse(text);
  return number && number->compare(*Decimal::parse(bound)) != side;
}

}  // namespace

[[gnu::always_inline]] inline bool SchemaEvaluator::check_choices(const Subschema& schema,
                                                                  doc::Value value) {
  if (schema.constant && !doc::totally_equal(value, schema.constant.root())) {
    return fail(schema, "const", value);
  }
  return !schema.enumeration || is_listed(value, schema.enumeration.root()) ||
         fail(schema, "enum", value);
}

bool SchemaEvaluator::apply_assertions(const Subschema& schema, doc::Value value, bool track) {
  if (!value.is_object() && !value.is_array()) return check_scalar(schema, value);
  if (!check_choices(schema, value)) return false;
  if (value.is_object()) return !schema.object || check_object(schema, value, track);
  return !schema.array || check_array(schema, value, track);
}

bool SchemaEvaluator::check_scalar(const Subschema& schema, doc::Value value) {
  if (!check_choices(schema, value)) return false;
  if (value.is_string()) return !schema.string || check_string(schema, value);
  return !schema.number || !value.is_number() || check_number(schema, value);
}

bool SchemaEvaluator::check_number(const Subschema& schema, doc::Value value) {
  const NumberRules& rules = *schema.number;
  const auto against = [&](const doc::Document& bound) {
    return compare_scalars(value, bound.root());
  };
  if (rules.minimum && against(rules.minimum) < 0) return fail(schema, "minimum", value);
  if (rules.maximum && against(rules.maximum) > 0) return fail(schema, "maximum", value);
  if (rules.exclusive_minimum && against(rules.exclusive_minimum) <= 0) {
    return fail(schema, "exclusiveMinimum", value);
  }
  if (rules.exclusive_maximum && against(rules.exclusive_maximum) >= 0) {
    return fail(schema, "exclusiveMaximum", value);
  }
  return !rules.multiple_of || is_multiple(value, rules.multiple_of.root()) ||
         fail(schema, "multipleOf", value);
}

bool SchemaEvaluator::check_string(const Subschema& schema, doc::Value value) {
  const StringRules& rules = *schema.string;
  const std::string_view text = value.as_string();
  // A code point takes one to four bytes, which mostly settles it without counting.
  if (text.size() > rules.length.most || (text.size() + 3) / 4 < rules.length.least) {
    const std::size_t length = count_code_points(text);
    if (length < rules.length.least) return fail(schema, "minLength", value);
    if (length > rules.length.most) return fail(schema, "maxLength", value);
  }
  if (rules.format && !rules.format->accepts(text)) return fail(schema, "format", value);
  if (rules.pattern && !rules.pattern->matches(text)) return fail(schema, "pattern", value);
  if (!is_within(text, rules.minimum, -1)) return fail(schema, "x-str-minimum", value);
  return is_within(text, rules.maximum, 1) || fail(schema, "x-str-maximum", value);
}

bool SchemaEvaluator::check_array(const Subschema& schema, doc::Value value, bool track) {
  const ArrayRules& rules = *schema.array;
  const std::size_t size = value.size();
  if (size < rules.size.least) return fail(schema, "minItems", value);
  if (size > rules.size.most) return fail(schema, "maxItems", value);
  for (std::size_t i = 0; i < size; ++i) {
    const Subschema* item = i < rules.prefix.size() ? rules.prefix[i] : rules.items;
    if (!item) break;
    if (!apply(*item, value.item(i))) return false;
    if (track) evaluated_.push_back(i);
  }
  return (rules.contains == nullptr || check_contains(schema, value, track)) &&
         (!rules.unique || check_unique(schema, value));
}

bool SchemaEvaluator::check_contains(const Subschema& schema, doc::Value value, bool track) {
  const ArrayRules& rules = *schema.array;
  std::size_t matches = 0;
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (!attempt(*rules.contains, value.item(i))) continue;
    ++matches;
    if (track) evaluated_.push_back(i);
  }
  return rules.contained.holds(matches) || fail(schema, "contains", value, {}, matches);
}

bool SchemaEvaluator::check_unique(const Subschema& schema, doc::Value value) {
  sorted_items_.clear();
  for (const doc::Value item : value.items()) sorted_items_.push_back(item);
  // Equal items stay in the document's order, so that the later one is blamed.
  std::ranges::sort(sorted_items_, [](doc::Value a, doc::Value b) {
    const int order = doc::compare_totally(a, b);
    return order != 0 ? order < 0 : a.packed().data() < b.packed().data();
  });
  const auto repeat = std::ranges::adjacent_find(sorted_items_, doc::totally_equal);
  return repeat == sorted_items_.end() || fail(schema, "uniqueItems", repeat[1]);
}

bool SchemaEvaluator::check_object(const Subschema& schema, doc::Value value, bool track) {
  const ObjectRules& rules = *schema.object;
  if (value.size() < rules.size.least) return fail(schema, "minProperties", value);
  if (value.size() > rules.size.most) return fail(schema, "maxProperties", value);
  const bool is_plain = rules.patterns.empty() && rules.additional == nullptr && !track;
  if (!(is_plain ? check_members<true>(schema, value, track)
                 : check_members<false>(schema, value, track)))
    return false;
  for (const auto& [trigger, needed] : rules.dependent_required) {
    const auto is_present = [&](const std::string& name) { return bool{value.find(name)}; };
    if (is_present(trigger) && !std::ranges::all_of(needed, is_present)) {
      return fail(schema, "dependentRequired", value, trigger);
    }
  }
  return rules.names == nullptr || check_names(schema, value);
}

/// One pass serves `properties`, `patternProperties`, `additionalProperties` and `required`. The
/// last only counts here; which names are missing is worked out if a message is needed.
///
/// Most objects are `kPlain`: only their `properties` apply, and nobody tracks which did.
template <bool kPlain>
bool SchemaEvaluator::check_members(const Subschema& schema, doc::Value value, bool track) {
  const ObjectRules& rules = *schema.object;
  PropertyCursor properties{rules};
  std::size_t missing = rules.required_count;
  std::size_t index = 0;
  for (const auto [name, member] : value.members()) {
    bool described = false;
    if (const ObjectRules::Property* property = properties.seek(name)) {
      missing -= property->required ? 1 : 0;
      described = property->schema != nullptr;
      if (described && !apply(*property->schema, member)) return false;
    }
    if constexpr (!kPlain) {
      if (!check_by_pattern(rules, {name, member}, described)) return false;
      if (track && described) evaluated_.push_back(index);
      ++index;
    }
  }
  return missing == 0 || fail(schema, "required", value);
}

/// Applies `patternProperties`, and then `additionalProperties` if nothing has described it.
bool SchemaEvaluator::check_by_pattern(const ObjectRules& rules, doc::Member member,
                                       bool& is_described) {
  for (const auto& [pattern, child] : rules.patterns) {
    if (!pattern->matches(member.name)) continue;
    is_described = true;
    if (!apply(*child, member.value)) return false;
  }
  if (is_described || rules.additional == nullptr) return true;
  is_described = true;
  return apply(*rules.additional, member.value);
}

bool SchemaEvaluator::check_names(const Subschema& schema, doc::Value value) {
  // A name is not a value of the document, so it takes no annotations.
  const bool was_annotating = std::exchange(annotate_, false);
  bool passed = true;
  for (std::size_t i = 0; passed && i < value.size(); ++i) {
    name_.clear();
    name_.string(value.member(i).name);
    passed = apply(*schema.object->names, name_.view());
    if (!passed) fault_ = {&schema, "propertyNames", value, value.member(i).name};
  }
  annotate_ = was_annotating;
  return passed;
}

}  // namespace flowsim::schema
