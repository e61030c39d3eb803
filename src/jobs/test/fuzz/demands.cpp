#include "jobs/test/fuzz/demands.hpp"

#include <algorithm>

#include "jobs/test/fuzz/values.hpp"

namespace flowsim::testing {
namespace {

using schema::Subschema;
using schema::Types;

void narrow(schema::CountRange& range, const schema::CountRange& by) {
  range = {std::max(range.least, by.least), std::min(range.most, by.most)};
}

}  // namespace

std::vector<const Subschema*> branches_of(const schema::Schema& schema,
                                          const Subschema& subschema) {
  const schema::Logic* logic = subschema.logic.get();
  if (!logic) return {};
  std::vector<const Subschema*> branches{logic->condition, logic->then, logic->otherwise};
  if (logic->ref) branches.push_back(&schema.target_of(*logic->ref));
  for (const auto* list : {&logic->all_of, &logic->any_of, &logic->one_of}) {
    branches.insert(branches.end(), list->begin(), list->end());
  }
  std::erase(branches, nullptr);
  return branches;
}

Demands::Demands(const std::vector<schema::Schema>& schemas, const Rules& rules, Random& random) {
  for (const Rule rule : rules) add(schemas, rule, random);
}

void Demands::add(const std::vector<schema::Schema>& schemas, Rule rule, Random& random) {
  const auto is_same = [&](const Rule& part) { return part.subschema == rule.subschema; };
  if (!rule.subschema || std::any_of(parts_.begin(), parts_.end(), is_same)) return;
  parts_.push_back(rule);
  const schema::Logic* logic = rule.subschema->logic.get();
  if (!logic) return;

  const auto follow = [&](const Subschema* next) { add(schemas, {rule.schema, next}, random); };
  if (logic->ref) follow(&schemas[rule.schema].target_of(*logic->ref));
  if (logic->dynamic_ref) follow(&schemas[rule.schema].target_of(*logic->dynamic_ref));
  for (const Subschema* part : logic->all_of) follow(part);
  if (!logic->any_of.empty()) follow(any_of_list(logic->any_of, random));
  if (!logic->one_of.empty()) follow(any_of_list(logic->one_of, random));
  if (logic->condition && one_in(2, random)) {
    follow(logic->condition);
    follow(logic->then);
  } else if (logic->condition) {
    follow(logic->otherwise);
  }
  for (const auto& [name, dependent] : logic->dependent_schemas) {
    if (one_in(2, random)) follow(dependent);
  }
}

Types Demands::types() const {
  Types allowed = Types::kAny;
  Types implied;
  for (const auto& [schema, part] : parts_) {
    allowed = allowed & part->types;
    if (part->object) implied = implied | Types::kObject;
    if (part->array) implied = implied | Types::kArray;
    if (part->string) implied = implied | Types::kString;
    if (part->number) implied = implied | Types::kNumber;
  }
  return allowed == Types::kAny && !implied.empty() ? implied : allowed;
}

std::optional<std::vector<doc::Value>> Demands::listed_values() const {
  std::optional<std::vector<doc::Value>> values;
  for (const auto& [schema, part] : parts_) {
    if (part->constant) return std::vector{part->constant.root()};
    if (!part->enumeration || (values && values->size() <= part->enumeration.root().size()))
      continue;
    values.emplace();
    for (const doc::Value value : part->enumeration.root().items()) values->push_back(value);
  }
  return values;
}

std::vector<doc::Value> Demands::examples() const {
  std::vector<doc::Value> values;
  for (const auto& [schema, part] : parts_) {
    if (part->default_value) values.push_back(part->default_value.root());
    if (!part->examples) continue;
    for (const doc::Value value : part->examples.root().items()) values.push_back(value);
  }
  return values;
}

std::vector<const schema::NumberRules*> Demands::numbers() const {
  std::vector<const schema::NumberRules*> rules;
  for (const auto& [schema, part] : parts_) {
    if (part->number) rules.push_back(part->number.get());
  }
  return rules;
}

schema::StringRules Demands::string() const {
  schema::StringRules merged;
  for (const auto& [schema, part] : parts_) {
    const schema::StringRules* rules = part->string.get();
    if (!rules) continue;
    narrow(merged.length, rules->length);
    if (rules->pattern) merged.pattern = rules->pattern;
    if (rules->format) merged.format = rules->format;
    if (!rules->minimum.empty()) merged.minimum = rules->minimum;
    if (!rules->maximum.empty()) merged.maximum = rules->maximum;
  }
  return merged;
}

bool Demands::is_base64() const {
  return std::any_of(parts_.begin(), parts_.end(), [](const Rule& part) {
    const doc::Value encoding = part.subschema->content_encoding.root();
    return encoding.is_string() && encoding.as_string() == "base64";
  });
}

Location Demands::where() const {
  Location where = parts_.empty() ? Location{} : parts_.front().subschema->where;
  for (const auto& [schema, part] : parts_) {
    if (part->string && part->string->pattern) where = part->where_is("pattern");
  }
  return where;
}

schema::CountRange Demands::item_count() const {
  schema::CountRange range;
  for (const auto& [schema, part] : parts_) {
    if (!part->array) continue;
    narrow(range, part->array->size);
    if (part->array->contains) narrow(range, {.least = part->array->contained.least});
  }
  return range;
}

std::size_t Demands::described_items() const {
  std::size_t count = 0;
  for (const auto& [schema, part] : parts_) {
    if (part->array) count = std::max(count, part->array->prefix.size());
  }
  return count;
}

Rules Demands::rules_of_item(std::size_t index, std::size_t count) const {
  Rules rules;
  for (const auto& [schema, part] : parts_) {
    const schema::ArrayRules* array = part->array.get();
    if (!array) continue;
    const Subschema* item = index < array->prefix.size() ? array->prefix[index] : array->items;
    if (item) rules.push_back({schema, item});
    // The last items are the ones that it is made to contain.
    if (array->contains && count - index <= array->contained.least) {
      rules.push_back({schema, array->contains});
    }
  }
  return rules;
}

schema::CountRange Demands::property_count() const {
  schema::CountRange range;
  for (const auto& [schema, part] : parts_) {
    if (part->object) narrow(range, part->object->size);
  }
  return range;
}

std::map<std::string_view, bool> Demands::properties() const {
  std::map<std::string_view, bool> declared;
  for (const auto& [schema, part] : parts_) {
    if (!part->object) continue;
    for (const auto& property : part->object->properties) {
      declared[property.name] = declared[property.name] || property.required;
    }
  }
  return declared;
}

std::vector<std::string_view> Demands::dependents_of(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const auto& [schema, part] : parts_) {
    if (!part->object) continue;
    for (const auto& [trigger, dependents] : part->object->dependent_required) {
      if (trigger == name) names.insert(names.end(), dependents.begin(), dependents.end());
    }
  }
  return names;
}

bool Demands::describes_other_properties() const {
  return std::any_of(parts_.begin(), parts_.end(), [](const Rule& part) {
    const schema::ObjectRules* object = part.subschema->object.get();
    if (!object) return false;
    const Subschema* others = object->additional;
    const bool is_described =
        others != nullptr && !others->types.empty() && !others->keywords.empty();
    return is_described || !object->patterns.empty();
  });
}

Rules Demands::rules_of_property(std::string_view name) const {
  Rules rules;
  for (const auto& [schema, part] : parts_) {
    const schema::ObjectRules* object = part->object.get();
    if (!object) continue;
    const std::size_t before = rules.size();
    for (const auto& property : object->properties) {
      if (property.name == name && property.schema) rules.push_back({schema, property.schema});
    }
    for (const auto& [pattern, matching] : object->patterns) {
      if (pattern->matches(name)) rules.push_back({schema, matching});
    }
    if (rules.size() == before && object->additional) rules.push_back({schema, object->additional});
  }
  return rules;
}

Rules Demands::rules_of_names() const {
  Rules rules;
  for (const auto& [schema, part] : parts_) {
    if (part->object && part->object->names) rules.push_back({schema, part->object->names});
  }
  return rules;
}

}  // namespace flowsim::testing
