#include "catalog/collection/samples/inferred_schema.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/schema/validate/formats.hpp"
#include "data/yaml/edit/spelling.hpp"

namespace flowsim::collection {
namespace {

/// Values nested deeper than this get no schema. A schema nests twice as deep as its documents, and
/// a person has to read it.
constexpr std::size_t kDeepestInferred = 16;

std::string_view type_name(doc::Kind kind) {
  switch (kind) {
    case doc::Kind::Null: return "null";
    case doc::Kind::Boolean: return "boolean";
    case doc::Kind::Integer:
    case doc::Kind::Unsigned: return "integer";
    case doc::Kind::Float: return "number";
    case doc::Kind::String: return "string";
    case doc::Kind::Array: return "array";
    case doc::Kind::Object: break;
  }
  return "object";
}

template <typename Names>
std::string spell_names(const Names& names) {
  std::vector<std::string> spelt;
  spelt.reserve(names.size());
  for (const auto& name : names) spelt.push_back(edit::spell_string(name));
  return "[" + join(spelt, ", ") + "]";
}

void collect_keyable(const InferredSchema& schema, const doc::Pointer& at,
                     std::vector<doc::Pointer>& out) {
  for (const auto& [name, property] : schema.properties) {
    if (name.empty()) continue;
    const auto& types = property.types;
    // A key has one type, though it may also be null.
    if (types.size() == types.count("null") + 1 &&
        (types.contains("integer") || types.contains("string") || types.contains("boolean"))) {
      out.push_back(at.child(name));
    }
    collect_keyable(property, at.child(name), out);
  }
}

/// Flow lets `_` in a parameter stand for a hyphen or a space.
bool is_spelt_as(std::string_view property, std::string_view written) {
  return std::equal(property.begin(), property.end(), written.begin(), written.end(),
                    [](char p, char w) { return p == w || (w == '_' && (p == '-' || p == ' ')); });
}

}  // namespace

void InferredFormat::observe(std::string_view text) {
  if (!fitting_) fitting_ = std::vector<std::string_view>{"date-time", "date", "uuid", "number"};
  std::erase_if(*fitting_,
                [&](std::string_view name) { return !schema::Format::named(name)->accepts(text); });
  has_fraction_ = has_fraction_ || contains(text, ".");
}

std::string_view InferredFormat::name() const {
  if (!fitting_ || fitting_->empty()) return {};
  return fitting_->front() == "number" && !has_fraction_ ? "" : fitting_->front();
}

void InferredSchema::observe(doc::Value value, std::size_t depth) {
  types.insert(type_name(value.kind()));
  if (types.contains("number")) types.erase("integer");
  if (value.is_string()) format.observe(value.as_string());
  if (depth == kDeepestInferred) return;
  if (value.is_object()) {
    for (const auto [name, member] : value.members()) {
      properties[std::string{name}].observe(member, depth + 1);
    }
  } else if (value.is_array() && value.size() > 0) {
    items.resize(1);
    for (const doc::Value item : value.items()) items.front().observe(item, depth + 1);
  }
}

InferredSchema& InferredSchema::declare(const doc::Pointer& pointer) {
  InferredSchema* at = this;
  for (const doc::Pointer::Step& step : pointer.steps()) {
    if (step.index && at->types.contains("array")) {
      at->items.resize(1);
      at = &at->items.front();
      continue;
    }
    at->types.insert("object");
    auto& known = at->properties;
    auto found = known.find(step.name);
    if (found == known.end()) {
      found = std::find_if(known.begin(), known.end(),
                           [&](const auto& entry) { return is_spelt_as(entry.first, step.name); });
    }
    at = found == known.end() ? &known[step.name] : &found->second;
  }
  return *at;
}

void InferredSchema::require(const doc::Pointer& pointer) {
  InferredSchema* at = this;
  for (const doc::Pointer::Step& step : pointer.steps()) {
    at->required.insert(step.name);
    at = &at->properties[step.name];
  }
}

std::vector<doc::Pointer> InferredSchema::keyable() const {
  std::vector<doc::Pointer> found;
  collect_keyable(*this, {}, found);
  return found;
}

std::string InferredSchema::to_yaml(const std::string& indent) const {
  if (is_untyped()) return " {}\n";
  const std::string type = types.size() == 1 ? std::string{*types.begin()} : spell_names(types);
  const std::string_view text_format = format.name();
  if (properties.empty() && items.empty()) {
    if (text_format.empty()) return fmt::format(" {{type: {}}}\n", type);
    return fmt::format(" {{type: {}, format: {}}}\n", type, text_format);
  }
  std::string text = fmt::format("\n{}  type: {}\n", indent, type);
  if (!text_format.empty()) text += fmt::format("{}  format: {}\n", indent, text_format);
  if (!required.empty()) text += fmt::format("{}  required: {}\n", indent, spell_names(required));
  if (!properties.empty()) text += indent + "  properties:\n";
  for (const auto& [name, property] : properties) {
    text += fmt::format("{}    {}:{}", indent, edit::spell_string(name),
                        property.to_yaml(indent + "    "));
  }
  if (!items.empty()) text += fmt::format("{}  items:{}", indent, items[0].to_yaml(indent + "  "));
  return text;
}

}  // namespace flowsim::collection
