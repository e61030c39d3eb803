#include "data/schema/validate/validator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::schema {
namespace {

/// How many branches of an `anyOf` or `oneOf` a failure explains.
constexpr std::size_t kMaxExplainedBranches = 5;

std::string brief(const doc::Document& value) { return doc::to_brief_json(value.root()); }

std::string with_article(Types types) {
  std::string words = types.describe();
  if (types == Types::kNull) return words;
  if (types == Types::kFractional) words += " number";
  return (contains("aio", words.substr(0, 1)) ? "an " : "a ") + words;
}

/// Completes "but must …", for a keyword that speaks of the value as a whole.
std::string requirement(const Fault& fault) {
  const Subschema& schema = *fault.schema;
  const std::string_view keyword = fault.keyword;
  if (keyword == "type") return "be " + with_article(schema.types);
  if (keyword == "const") return "be " + brief(schema.constant);
  if (keyword == "enum") return "be one of " + brief(schema.enumeration);
  if (keyword == "not") return "not match the schema under `not`";
  if (keyword == "uniqueItems") return "differ from the items before it";
  if (keyword == "anyOf") return "match a branch of `anyOf`";
  if (keyword == "oneOf") {
    return fault.count == 0 ? "match a branch of `oneOf`"
                            : fmt::format("match one branch of `oneOf`, not {}", fault.count);
  }
  if (fault.value.is_number()) {
    const NumberRules& rules = *schema.number;
    if (keyword == "minimum") return "be at least " + brief(rules.minimum);
    if (keyword == "maximum") return "be at most " + brief(rules.maximum);
    if (keyword == "exclusiveMinimum") return "be more than " + brief(rules.exclusive_minimum);
    if (keyword == "exclusiveMaximum") return "be less than " + brief(rules.exclusive_maximum);
    return "be a multiple of " + brief(rules.multiple_of);
  }
  if (fault.value.is_string()) {
    const StringRules& rules = *schema.string;
    if (keyword == "minLength") return "have at least " + count_of(rules.length.least, "character");
    if (keyword == "maxLength") return "have at most " + count_of(rules.length.most, "character");
    if (keyword == "pattern") return fmt::format("match `{}`", abbreviate(rules.pattern->text()));
    if (keyword == "x-str-minimum") return "spell a number of at least " + rules.minimum;
    if (keyword == "x-str-maximum") return "spell a number of at most " + rules.maximum;
    return fmt::format("have the format `{}`, {}", rules.format->name, rules.format->example);
  }
  if (fault.value.is_array()) {
    const ArrayRules& rules = *schema.array;
    if (keyword == "minItems") return "have at least " + count_of(rules.size.least, "item");
    if (keyword == "maxItems") return "have at most " + count_of(rules.size.most, "item");
    const bool too_few = fault.count < rules.contained.least;
    return fmt::format("have at {} {} matching `contains`, not {}", too_few ? "least" : "most",
                       count_of(too_few ? rules.contained.least : rules.contained.most, "item"),
                       fault.count);
  }
  const bool too_few = keyword == "minProperties";
  const std::size_t bound = too_few ? schema.object->size.least : schema.object->size.most;
  return fmt::format("have at {} {} {}", too_few ? "least" : "most", bound,
                     bound == 1 ? "property" : "properties");
}

/// "property `a`", "properties `a`, `b`".
std::string name_missing(const Fault& fault) {
  const ObjectRules& rules = *fault.schema->object;
  std::vector<std::string> missing;
  const auto note = [&](const std::string& name) {
    if (!fault.value.find(name)) missing.push_back("`" + name + "`");
  };
  for (const ObjectRules::Property& property : rules.properties) {
    if (fault.keyword == "required" && property.required) note(property.name);
  }
  for (const auto& [trigger, needed] : rules.dependent_required) {
    if (fault.keyword != "required" && trigger == fault.name) std::ranges::for_each(needed, note);
  }
  return (missing.size() == 1 ? "property " : "properties ") + abbreviate(join(missing, ", "), 300);
}

std::string describe_fault(const Fault& fault, doc::Value document, std::string_view whole) {
  const std::string place = name_place(pointer_to(fault.value, document), whole);
  if (fault.keyword == "required") {
    return fmt::format("{} lacks the required {}", place, name_missing(fault));
  }
  if (fault.keyword == "dependentRequired") {
    return fmt::format("{} has `{}`, and so needs the {}", place, fault.name, name_missing(fault));
  }
  if (fault.keyword == "propertyNames") {
    return fmt::format("{} has the property `{}`, whose name `propertyNames` does not allow", place,
                       abbreviate(fault.name));
  }
  const std::string value = doc::to_brief_json(fault.value);
  if (fault.schema->types.empty()) {
    return fmt::format("{} is {}, but the schema allows nothing there", place, value);
  }
  return fmt::format("{} is {}, but must {}", place, value, requirement(fault));
}

bool forbids_flows_uuid(const Fault& fault, doc::Value document) {
  const std::string place = pointer_to(fault.value, document).text();
  return fault.schema->types.empty() && (place == "/_meta" || place == "/_meta/uuid");
}

std::string hint_for(const Fault& fault, doc::Value document) {
  if (forbids_flows_uuid(fault, document)) {
    return "Flow adds /_meta/uuid to every document before it validates it, so a closed schema "
           "must declare that under `properties`";
  }
  if (fault.keyword == "multipleOf" &&
      fault.schema->number->multiple_of.root().is(doc::Kind::Float)) {
    return "Flow divides in binary, where 19.99 is no multiple of 0.01: remove `multipleOf`, or "
           "count in whole units";
  }
  const bool is_float_zero = fault.value.is(doc::Kind::Float) && fault.value.as_float() == 0;
  if (fault.keyword == "minimum" && is_float_zero && std::signbit(fault.value.as_float())) {
    return "for Flow, -0.0 is below zero; in SQL, adding 0.0 makes it 0.0";
  }
  return "change the value, or the schema if the value is right";
}

std::string describe_limit(SchemaEvaluator::Limit limit) {
  if (limit == SchemaEvaluator::Limit::Work)
    return "its schema's references multiply too many times";
  return fmt::format("its schema stacks more than {} subschemas on each other",
                     SchemaEvaluator::kMaxDepth);
}

/// Why each branch failed, when none of them matched.
std::vector<std::string> describe_branches(const Fault& fault, const Schema& schema,
                                           doc::Value document, std::string_view whole) {
  std::vector<std::string> lines;
  if (fault.count > 0 || (fault.keyword != "anyOf" && fault.keyword != "oneOf")) return lines;
  const Logic& logic = *fault.schema->logic;
  const auto& branches = fault.keyword == "anyOf" ? logic.any_of : logic.one_of;
  SchemaEvaluator evaluator{schema};
  for (std::size_t i = 0; i < std::min(branches.size(), kMaxExplainedBranches); ++i) {
    // Outside its dynamic scope a branch may do otherwise, and then there is nothing to say.
    if (evaluator.evaluate(*branches[i], fault.value, false)) continue;
    if (evaluator.limit() != SchemaEvaluator::Limit::None) continue;
    lines.push_back(
        fmt::format("branch {}: {}", i + 1, describe_fault(evaluator.fault(), document, whole)));
  }
  return lines;
}

/// From the first annotation at or after `address`.
std::span<const Annotation> from_address(std::span<const Annotation> sorted, const char* address) {
  return {std::ranges::lower_bound(sorted, address, {}, &Annotation::at), sorted.end()};
}

}  // namespace

std::span<const Annotation> Annotations::at(doc::Value value) const {
  const char* address = value.packed().data();
  const std::span<const Annotation> rest = from_address(sorted_, address);
  std::size_t count = 0;
  while (count < rest.size() && rest[count].at == address) ++count;
  return rest.first(count);
}

std::span<const Annotation> Annotations::within(doc::Value value) const {
  const std::string_view bytes = value.packed();
  const std::span<const Annotation> rest = from_address(sorted_, bytes.data());
  return rest.first(rest.size() - from_address(rest, bytes.data() + bytes.size()).size());
}

Result<Annotations> Validator::annotate(doc::Value document) {
  if (!evaluator_.evaluate(*root_, document, true)) return explain(document, kWholeDocument);
  std::vector<Annotation>& found = evaluator_.annotations();
  std::ranges::sort(found, {}, &Annotation::at);
  return Annotations{document, found};
}

Diagnostic Validator::explain(doc::Value document, std::string_view whole) const {
  const Fault& fault = evaluator_.fault();
  Diagnostic violation = error("schema-violation", {}, {});
  if (gave_up()) {
    violation.message = fmt::format("{} cannot be checked: {}",
                                    name_place(pointer_to(fault.value, document), whole),
                                    describe_limit(evaluator_.limit()));
    violation.hint = "look for a `$ref` that leads back to itself, or to the same schema twice";
  } else {
    violation.message = describe_fault(fault, document, whole);
    violation.details = describe_branches(fault, evaluator_.schema(), document, whole);
    violation.hint = hint_for(fault, document);
  }
  return std::move(violation).with_detail("schema: " +
                                          fault.schema->where_is(fault.keyword).file_and_line());
}

}  // namespace flowsim::schema
