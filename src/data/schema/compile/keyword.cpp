#include "data/schema/compile/keyword.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "data/doc/json_writer.hpp"

namespace flowsim::schema {

Diagnostic wrong_value(std::string_view subject, const yaml::Node& node, std::string_view wanted) {
  return error("bad-schema", node.where(),
               fmt::format("`{}` takes {}, not {}", subject, wanted,
                           doc::to_brief_json(yaml::to_document(node).root())));
}

bool Keyword::expect(bool sound, const yaml::Node& node, std::string_view wanted) const {
  if (!sound) reader.report(wrong_value(name, node, wanted));
  return sound;
}

bool Keyword::as_boolean() const {
  return expect(value.is_boolean(), value, "true or false") && value.scalar.root().as_boolean();
}

std::size_t Keyword::as_count() const {
  const doc::Value number = value.scalar.root();
  const bool is_count =
      value.is_number() && Types::of(number) == Types::kInteger && number.to_double() >= 0;
  if (!expect(is_count, value, "a whole number, 0 or more")) return 0;
  if (!number.is(doc::Kind::Float)) return number.as_unsigned();
  return number.as_float() < 0x1p64 ? static_cast<std::size_t>(number.as_float())
                                    : CountRange::kUnbounded;
}

doc::Document Keyword::as_number() const {
  return expect(value.is_number(), value, "a number") ? value.scalar : doc::Document{};
}

doc::Document Keyword::as_string() const {
  return expect(value.is_string(), value, "a string") ? yaml::to_document(value) : doc::Document{};
}

std::vector<std::string> Keyword::as_names(const yaml::Node& list) const {
  std::vector<std::string> names;
  expect(list.is_array(), list, "a list of property names");
  for (const yaml::Node* item : list.items) {
    if (expect(item->is_string(), *item, "names as strings")) names.push_back(item->text);
  }
  return names;
}

const Subschema* Keyword::as_schema() const {
  const Subschema* child = reader.read(value, inner_context());
  out.children[std::string{name}] = child;
  return child;
}

std::vector<const Subschema*> Keyword::as_schemas() const {
  std::vector<const Subschema*> schemas;
  expect(value.is_array(), value, "a list of schemas");
  schemas.reserve(value.items.size());
  for (const yaml::Node* item : value.items) {
    schemas.push_back(adopt(std::to_string(schemas.size()), reader.read(*item, inner_context())));
  }
  return schemas;
}

Keyword::Named Keyword::as_named_schemas() const {
  Named named;
  expect(value.is_object(), value, "a mapping from names to schemas");
  for (const yaml::Entry& entry : value.entries) {
    named.emplace_back(entry.key, adopt(entry.name(), reader.read(*entry.value, inner_context())));
  }
  return named;
}

const Subschema* Keyword::adopt(std::string_view step, const Subschema* child) const {
  out.children[fmt::format("{}/{}", name, step)] = child;
  return child;
}

ReadContext Keyword::inner_context() const {
  constexpr std::array<std::string_view, 7> kRelaxedThrough{
      "$defs",           "definitions",         "allOf", "properties", "items",
      "additionalItems", "additionalProperties"};
  return {context.resource, context.relaxed && std::ranges::count(kRelaxedThrough, name) > 0};
}

}  // namespace flowsim::schema
