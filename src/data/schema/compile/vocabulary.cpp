#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "data/doc/order.hpp"
#include "data/schema/compile/keyword.hpp"
#include "data/schema/validate/decimal.hpp"

namespace flowsim::schema {
namespace {

/// A subschema has a group of rules only once one of its keywords appears. This makes it on demand.
template <typename Rules>
Rules& ensure(std::unique_ptr<Rules>& rules) {
  if (!rules) rules = std::make_unique<Rules>();
  return *rules;
}

Types read_type_name(const Keyword& k, const yaml::Node& name) {
  if (const auto types = Types::named(name.text); types && name.is_string()) return *types;
  constexpr std::array kNames{"array", "boolean", "integer", "null", "number", "object", "string"};
  k.reader.report(wrong_value(k.name, name, "the name of a type")
                      .with_hint(name.is_null()
                                     ? "put quotes around \"null\""
                                     : did_you_mean(to_lower(name.text), kNames,
                                                    "the types are " + join(kNames, ", "))));
  return Types::kNone;
}

void read_type(const Keyword& k) {
  k.out.types = k.value.is_array() ? Types::kNone : read_type_name(k, k.value);
  for (const yaml::Node* item : k.value.items) k.out.types = k.out.types | read_type_name(k, *item);
  // OpenAPI's `nullable: true`, which Flow accepts, adds null to the types beside it.
  const yaml::Node* nullable = k.parent.find("nullable");
  if (nullable != nullptr && nullable->is_boolean() && nullable->scalar.root().as_boolean()) {
    k.out.types = k.out.types | Types::kNull;
  }
}

/// Sorts the values, so that validation can bisect them and inference can merge them.
void read_enum(const Keyword& k) {
  if (!k.expect(k.value.is_array(), k.value, "a list of values")) return;
  const doc::Document listed = yaml::to_document(k.value);
  std::vector<doc::Value> values;
  for (const doc::Value value : listed.root().items()) values.push_back(value);
  std::ranges::stable_sort(values, [](auto a, auto b) { return doc::compare_totally(a, b) < 0; });
  values.erase(std::unique(values.begin(), values.end(), doc::totally_equal), values.end());

  doc::Builder sorted;
  sorted.begin_array();
  for (const doc::Value value : values) sorted.value(value);
  sorted.end();
  k.out.enumeration = sorted.finish();
}

void read_format(const Keyword& k) {
  if (!k.expect(k.value.is_string(), k.value, "a string")) return;
  ensure(k.out.string).format = Format::named(k.value.text);
  if (k.out.string->format) return;
  const std::vector<std::string_view> names = Format::names();
  k.reader.report(
      error("unknown-format", k.value.where(),
            fmt::format("Flow does not know the format `{}`", k.value.text))
          .with_hint(did_you_mean(k.value.text, names, "remove it, or use " + join(names, ", "))));
}

void read_pattern(const Keyword& k) {
  if (!k.expect(k.value.is_string(), k.value, "a string")) return;
  ensure(k.out.string).pattern = k.reader.pattern(k.value);
}

std::string read_decimal(const Keyword& k) {
  const bool sound = k.value.is_string() && Decimal::parse(k.value.text);
  return k.expect(sound, k.value, "a number in quotes") ? k.value.text : "";
}

void read_multiple_of(const Keyword& k) {
  const bool sound = k.value.is_number() && k.value.scalar.root().to_double() > 0;
  if (k.expect(sound, k.value, "a number above 0"))
    ensure(k.out.number).multiple_of = k.value.scalar;
}

/// Takes both drafts' forms: one schema, or the list that 2020-12 calls `prefixItems`.
void read_items(const Keyword& k) {
  ArrayRules& rules = ensure(k.out.array);
  if (!k.value.is_array()) {
    rules.items = k.as_schema();
  } else if (k.expect(k.parent.find("prefixItems") == nullptr, k.value,
                      "one schema beside `prefixItems`")) {
    rules.prefix = k.as_schemas();
  }
}

/// Beside an `items` that is one schema this has no effect, but it must still be a valid schema.
void read_additional_items(const Keyword& k) {
  const Subschema* rest = k.as_schema();
  const yaml::Node* items = k.parent.find("items");
  if (!items || items->is_array()) ensure(k.out.array).items = rest;
}

void read_properties(const Keyword& k) {
  for (const auto& [name, schema] : k.as_named_schemas()) {
    ensure(k.out.object).properties.push_back({name->text, schema});
  }
}

void read_required(const Keyword& k) {
  for (std::string& name : k.as_names(k.value)) {
    ensure(k.out.object).properties.push_back({std::move(name), nullptr, true});
  }
}

/// Sorts the properties, and folds the entries that `properties` and `required` gave one name.
void index_properties(ObjectRules& rules) {
  std::vector<ObjectRules::Property> listed = std::exchange(rules.properties, {});
  std::ranges::sort(listed, {}, &ObjectRules::Property::name);
  for (ObjectRules::Property& next : listed) {
    if (rules.properties.empty() || rules.properties.back().name != next.name) {
      rules.properties.push_back({std::move(next.name)});
    }
    ObjectRules::Property& property = rules.properties.back();
    if (next.schema) property.schema = next.schema;
    if (next.required && !property.required) {
      property.required = true;
      ++rules.required_count;
    }
  }
}

void read_pattern_properties(const Keyword& k) {
  for (const auto& [text, schema] : k.as_named_schemas()) {
    ensure(k.out.object).patterns.emplace_back(k.reader.pattern(*text), schema);
  }
}

void read_dependent_required(const Keyword& k) {
  k.expect(k.value.is_object(), k.value, "a mapping from names to lists of names");
  for (const yaml::Entry& entry : k.value.entries) {
    ensure(k.out.object).dependent_required.emplace_back(entry.name(), k.as_names(*entry.value));
  }
}

void read_dependent_schemas(const Keyword& k) {
  for (const auto& [name, schema] : k.as_named_schemas()) {
    ensure(k.out.logic).dependent_schemas.emplace_back(name->text, schema);
  }
}

void read_definitions(const Keyword& k) {
  k.expect(k.value.is_object(), k.value, "a mapping from names to schemas");
  for (const yaml::Entry& entry : k.value.entries) {
    k.adopt(entry.name(), k.reader.read_definition(entry, k.inner_context()));
  }
}

void read_reference(const Keyword& k, std::optional<Reference>& slot) {
  if (!k.expect(k.value.is_string(), k.value, "a URI in quotes")) return;
  k.reader.refer(slot, k.value.text, k.value.where(), k.context);
}

void read_anchor(const Keyword& k) {
  if (!k.expect(k.value.is_string(), k.value, "a name")) return;
  Resource& resource = *k.context.resource;
  if (k.name == "$dynamicAnchor") resource.dynamic_anchors.try_emplace(k.value.text, &k.out);
  const Subschema* holder = resource.anchors.try_emplace(k.value.text, &k.out).first->second;
  if (holder == &k.out) return;
  k.reader.report(error("duplicate-schema-id", k.value.where(),
                        fmt::format("another schema already has the anchor `{}`", k.value.text))
                      .with_detail("the other: " + holder->where.file_and_line())
                      .with_hint("rename one of them"));
}

void read_order(const Keyword& k) {
  using Limits32 = std::numeric_limits<std::int32_t>;
  const doc::Value order = k.value.scalar.root();
  k.expect(order.is(doc::Kind::Integer) && order.as_integer() >= Limits32::min() &&
               order.as_integer() <= Limits32::max(),
           k.value, "a 32-bit integer");
}

template <typename T>
void keep_annotation(const Keyword& k, Result<T> read, std::unique_ptr<T>& slot) {
  if (!read) return k.reader.report(std::move(read.error()));
  slot = std::make_unique<T>(std::move(read).take());
  slot->where = k.out.where_is(k.name);
}

void accept_anything(const Keyword& /*keyword*/) {}
void accept_boolean(const Keyword& k) { k.as_boolean(); }

/// Short, to keep each row of the tables below on one line.
using K = const Keyword&;
using Vocabulary = std::map<std::string_view, void (*)(K)>;

Vocabulary applicator_keywords() {
  return {
      {"$id", accept_anything},  // Read before the others, since it changes their scope.
      {"$anchor", read_anchor},
      {"$dynamicAnchor", read_anchor},
      {"$ref", [](K k) { read_reference(k, ensure(k.out.logic).ref); }},
      {"$dynamicRef", [](K k) { read_reference(k, ensure(k.out.logic).dynamic_ref); }},
      {"$defs", read_definitions},
      {"definitions", read_definitions},
      {"allOf", [](K k) { ensure(k.out.logic).all_of = k.as_schemas(); }},
      {"anyOf", [](K k) { ensure(k.out.logic).any_of = k.as_schemas(); }},
      {"oneOf", [](K k) { ensure(k.out.logic).one_of = k.as_schemas(); }},
      {"not", [](K k) { ensure(k.out.logic).negated = k.as_schema(); }},
      {"if", [](K k) { ensure(k.out.logic).condition = k.as_schema(); }},
      {"then", [](K k) { ensure(k.out.logic).then = k.as_schema(); }},
      {"else", [](K k) { ensure(k.out.logic).otherwise = k.as_schema(); }},
      {"dependentSchemas", read_dependent_schemas},
      {"unevaluatedProperties",
       [](K k) { ensure(k.out.logic).unevaluated_properties = k.as_schema(); }},
      {"unevaluatedItems", [](K k) { ensure(k.out.logic).unevaluated_items = k.as_schema(); }},
      {"properties", read_properties},
      {"patternProperties", read_pattern_properties},
      {"additionalProperties", [](K k) { ensure(k.out.object).additional = k.as_schema(); }},
      {"propertyNames", [](K k) { ensure(k.out.object).names = k.as_schema(); }},
      {"prefixItems", [](K k) { ensure(k.out.array).prefix = k.as_schemas(); }},
      {"items", read_items},
      {"additionalItems", read_additional_items},
      {"contains", [](K k) { ensure(k.out.array).contains = k.as_schema(); }},
  };
}

Vocabulary assertion_keywords() {
  return {
      {"type", read_type},
      {"nullable", accept_boolean},
      {"const", [](K k) { k.out.constant = yaml::to_document(k.value); }},
      {"enum", read_enum},
      {"required", read_required},
      {"dependentRequired", read_dependent_required},
      {"minProperties", [](K k) { ensure(k.out.object).size.least = k.as_count(); }},
      {"maxProperties", [](K k) { ensure(k.out.object).size.most = k.as_count(); }},
      {"minContains", [](K k) { ensure(k.out.array).contained.least = k.as_count(); }},
      {"maxContains", [](K k) { ensure(k.out.array).contained.most = k.as_count(); }},
      {"minItems", [](K k) { ensure(k.out.array).size.least = k.as_count(); }},
      {"maxItems", [](K k) { ensure(k.out.array).size.most = k.as_count(); }},
      {"uniqueItems", [](K k) { ensure(k.out.array).unique = k.as_boolean(); }},
      {"minimum", [](K k) { ensure(k.out.number).minimum = k.as_number(); }},
      {"maximum", [](K k) { ensure(k.out.number).maximum = k.as_number(); }},
      {"exclusiveMinimum", [](K k) { ensure(k.out.number).exclusive_minimum = k.as_number(); }},
      {"exclusiveMaximum", [](K k) { ensure(k.out.number).exclusive_maximum = k.as_number(); }},
      {"multipleOf", read_multiple_of},
      {"minLength", [](K k) { ensure(k.out.string).length.least = k.as_count(); }},
      {"maxLength", [](K k) { ensure(k.out.string).length.most = k.as_count(); }},
      {"pattern", read_pattern},
      {"format", read_format},
      {"x-str-minimum", [](K k) { ensure(k.out.string).minimum = read_decimal(k); }},
      {"x-str-maximum", [](K k) { ensure(k.out.string).maximum = read_decimal(k); }},
  };
}

Vocabulary annotation_keywords() {
  Vocabulary keywords{
      {"reduce", [](K k) { keep_annotation(k, read_reduction(k.value), k.out.reduce); }},
      {"redact", [](K k) { keep_annotation(k, read_redaction(k.value), k.out.redact); }},
      {"default", [](K k) { k.out.default_value = yaml::to_document(k.value); }},
      {"title", [](K k) { k.out.title = k.as_string(); }},
      {"description", [](K k) { k.out.description = k.as_string(); }},
      {"contentEncoding", [](K k) { k.out.content_encoding = k.as_string(); }},
      {"contentMediaType", [](K k) { k.out.content_media_type = k.as_string(); }},
      {"$comment", [](K k) { k.as_string(); }},
      {"examples",
       [](K k) {
         k.expect(k.value.is_array(), k.value, "a list");
         if (k.value.is_array()) k.out.examples = yaml::to_document(k.value);
       }},
      {"order", read_order},
  };
  for (const char* name : {"deprecated", "readOnly", "writeOnly", "secret", "airbyte_secret",
                           "nonsensitive", "multiline", "advanced"}) {
    keywords.emplace(name, accept_boolean);
  }
  for (const char* name : {"$schema", "$vocabulary", "$recursiveRef", "$recursiveAnchor", "url",
                           "example", "contentSchema", "discriminator"}) {
    keywords.emplace(name, accept_anything);
  }
  return keywords;
}

const Vocabulary& vocabulary() {
  static const Vocabulary all = [] {
    Vocabulary keywords = applicator_keywords();
    keywords.merge(assertion_keywords());
    keywords.merge(annotation_keywords());
    return keywords;
  }();
  return all;
}

/// Whether `flow://relaxed-write-schema` leaves this keyword out.
bool is_relaxed_away(const yaml::Entry& entry) {
  constexpr std::array<std::string_view, 10> kDropped{
      "type",      "required",  "format", "const",         "enum",
      "minLength", "maxLength", "redact", "x-str-minimum", "x-str-maximum"};
  if (entry.name() == "additionalProperties") {
    return entry.value->is_boolean() && !entry.value->scalar.root().as_boolean();
  }
  return std::ranges::count(kDropped, entry.name()) > 0;
}

Diagnostic unknown_keyword(const yaml::Entry& entry) {
  const std::string& name = entry.name();
  std::vector<std::string_view> known;
  for (const auto& keyword : vocabulary()) known.push_back(keyword.first);
  std::string hint = did_you_mean(
      name, known,
      fmt::format("put a property under `properties`, and call a note of your own `x-{}`", name));
  if (name == "dependencies") hint = "use `dependentRequired` or `dependentSchemas`";
  if (name == "<<") hint = "`<<` merges only in catalog files; use `$ref` here";
  return error("unknown-keyword", entry.key->where(),
               fmt::format("Flow does not know the schema keyword `{}`", name))
      .with_hint(std::move(hint));
}

}  // namespace

void read_keywords(UnitReader& reader, ReadContext context, const yaml::Node& node,
                   Subschema& out) {
  for (const yaml::Entry& entry : node.entries) {
    const auto keyword = vocabulary().find(entry.name());
    if (keyword == vocabulary().end()) {
      const bool is_extension = entry.name().starts_with("x-") || entry.name().starts_with("X-");
      if (!is_extension) reader.report(unknown_keyword(entry));
    } else if (!context.relaxed || !is_relaxed_away(entry)) {
      out.keywords.emplace_back(keyword->first, entry.key->begin);
      keyword->second({reader, context, node, out, keyword->first, *entry.value});
    }
  }
  if (out.object) index_properties(*out.object);
  // Nothing matches an empty `anyOf` or `oneOf`. To Logic an empty list means that the keyword is
  // absent, so the subschema becomes `false` instead.
  if ((out.has("anyOf") && out.logic->any_of.empty()) ||
      (out.has("oneOf") && out.logic->one_of.empty())) {
    out.types = Types::kNone;
  }
}

}  // namespace flowsim::schema
