#include "engines/module/types/anchors.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "base/text.hpp"
#include "data/schema/compile/linked.hpp"

namespace flowsim::module {
namespace {

/// Its `$ref`, if nothing beside that bears on its type.
const schema::Reference* sole_reference(const schema::Subschema& subschema) {
  static constexpr auto kHarmless =
      std::to_array<std::string_view>({"$ref", "$id", "$schema", "$comment", "$defs", "definitions",
                                       "title", "description", "default"});
  if (!subschema.logic || !subschema.logic->ref) return nullptr;
  for (const auto& [keyword, offset] : subschema.keywords) {
    if (std::ranges::count(kHarmless, keyword) == 0) return nullptr;
  }
  return &*subschema.logic->ref;
}

/// The end of a chain of subschemas that are only references.
const schema::Reference* last_reference(const schema::Schema& schema,
                                        const schema::Subschema& start) {
  std::set<const schema::Reference*> seen;
  const schema::Reference* last = nullptr;
  for (const auto* next = sole_reference(start); next != nullptr && seen.insert(next).second;
       next = sole_reference(schema.target_of(*next))) {
    last = next;
  }
  return last;
}

}  // namespace

bool names_a_type(std::string_view anchor) {
  return anchor.size() > 1 && anchor.front() >= 'A' && anchor.front() <= 'Z' &&
         std::ranges::all_of(anchor,
                             [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
}

std::vector<Anchor> type_anchors(const schema::Schema& schema) {
  std::set<const schema::Resource*> resources;
  for (const auto& [uri, resource] : schema.linked().by_uri) resources.insert(resource);
  for (const auto& [reference, target] : schema.linked().targets)
    resources.insert(target->resource);
  resources.erase(nullptr);

  std::vector<Anchor> anchors;
  for (const schema::Resource* resource : resources) {
    for (const auto& [name, target] : resource->anchors) {
      if (names_a_type(name)) anchors.push_back({name, target});
    }
  }
  std::ranges::sort(anchors, {}, [](const Anchor& anchor) {
    return std::tie(anchor.name, anchor.target->resource->uri, anchor.target->where.offset);
  });
  return anchors;
}

const Anchor* referenced_anchor(const schema::Schema& schema, const std::vector<Anchor>& anchors,
                                const Written& written) {
  const Anchor* common = nullptr;
  for (const schema::Subschema* subschema : written) {
    const schema::Reference* reference = last_reference(schema, *subschema);
    if (!reference) return nullptr;
    // To Flow, a pointer to the same subschema is not a reference to the anchor.
    const auto found = std::ranges::find_if(anchors, [&](const Anchor& anchor) {
      return anchor.name == reference->fragment && anchor.target == &schema.target_of(*reference);
    });
    if (found == anchors.end() || (common != nullptr && common != &*found)) return nullptr;
    common = &*found;
  }
  return common;
}

Written with_applied(const schema::Schema& schema, Written written) {
  std::set<const schema::Subschema*> seen;
  Written all;
  while (!written.empty()) {
    const schema::Subschema* next = written.back();
    written.pop_back();
    if (!seen.insert(next).second) continue;
    all.push_back(next);
    if (!next->logic) continue;
    const schema::Logic& logic = *next->logic;
    if (logic.ref) written.push_back(&schema.target_of(*logic.ref));
    for (const Written* parts : {&logic.all_of, &logic.any_of, &logic.one_of}) {
      written.insert(written.end(), parts->begin(), parts->end());
    }
    if (logic.condition && logic.then && logic.otherwise) {
      written.insert(written.end(), {logic.then, logic.otherwise});
    }
  }
  return all;
}

Written written_for_property(const Written& parent, std::string_view name) {
  Written found;
  for (const schema::Subschema* subschema : parent) {
    if (!subschema->object) continue;
    const auto& properties = subschema->object->properties;
    const auto property =
        std::ranges::lower_bound(properties, name, {}, &schema::ObjectRules::Property::name);
    if (property != properties.end() && property->name == name && property->schema != nullptr) {
      found.push_back(property->schema);
    }
  }
  return found;
}

Written written_for_extras(const Written& parent) {
  Written found;
  for (const schema::Subschema* subschema : parent) {
    if (!subschema->object) continue;
    for (const auto& [pattern, child] : subschema->object->patterns) found.push_back(child);
    const schema::Subschema* additional = subschema->object->additional;
    if (additional && !additional->types.empty()) found.push_back(additional);
  }
  return found;
}

Written written_for_item(const Written& parent, std::size_t index) {
  Written found;
  for (const schema::Subschema* subschema : parent) {
    if (!subschema->array) continue;
    const schema::ArrayRules& rules = *subschema->array;
    const schema::Subschema* item = index < rules.prefix.size() ? rules.prefix[index] : rules.items;
    if (item && !item->types.empty()) found.push_back(item);
  }
  return found;
}

}  // namespace flowsim::module
