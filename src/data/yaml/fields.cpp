#include "data/yaml/fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::yaml {
namespace {

bool is_named(Names names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string backquoted(std::string_view name) { return fmt::format("`{}`", abbreviate(name)); }

/// Which of `names` was probably meant. One that differs only in case wins, however many edits
/// away.
std::optional<std::string> likely_name(std::string_view written, Names names) {
  for (const std::string_view name : names) {
    if (equal_ignoring_case(name, written)) return std::string{name};
  }
  return nearest(written, names, typo_limit(written));
}

}  // namespace

Field Field::or_null() const {
  return {node_ && node_->is_null() ? nullptr : node_, label_, *diagnostics_};
}

void Field::mismatch(std::string_view wanted) const {
  ASSERT(node_ != nullptr);
  const bool is_scalar = !node_->is_array() && !node_->is_object() && !node_->is_null();
  std::string found = node_->is_array() ? "a list" : "a mapping";
  if (node_->is_null()) found = "empty";
  if (is_scalar) found = fmt::format("{}, {}", backquoted(node_->text), doc::describe(node_->kind));
  std::string hint;
  if (is_scalar && wanted == "a string") hint = "put it in quotes";
  if (node_->is_null() && wanted == "a mapping") hint = "write `{}` for an empty mapping";
  if (wanted == "a list") {
    hint = node_->is_null() ? "write `[]` for an empty list"
                            : "put it in brackets, or start each item with `- `";
  }
  report(
      error("wrong-type", where(), fmt::format("{} must be {}, but is {}", label_, wanted, found))
          .with_hint(hint));
}

bool Field::expect(bool (Node::*fits)() const, std::string_view wanted) const {
  if (!node_) return false;
  if ((node_->*fits)()) return true;
  mismatch(wanted);
  return false;
}

bool Field::object(Names known) const {
  if (!expect(&Node::is_object, "a mapping")) return false;
  for (const Entry& entry : node_->entries) {
    if (is_named(known, entry.name())) continue;
    const auto meant = likely_name(entry.name(), known);
    if (meant && !optional(*meant)) misspelt_.emplace_back(*meant, entry.value);
    report(error("unknown-key", entry.key->where(),
                 fmt::format("{} has no key {}", label_, backquoted(entry.name())))
               .with_hint(meant ? proposal(*meant) : "its keys are " + join(known, ", ")));
  }
  return true;
}

Field Field::optional(std::string_view key) const {
  const Node* value = node_ ? node_->find(key) : nullptr;
  for (const auto& [meant, misspelt_value] : misspelt_) {
    if (meant == key) value = misspelt_value;
  }
  return {value, backquoted(key), *diagnostics_};
}

Field Field::required(std::string_view key) const {
  Field value = optional(key);
  if (!value && node_ && node_->is_object()) {
    report(error("missing-key", where(), fmt::format("{} needs the key `{}`", label_, key))
               .with_hint(fmt::format("add `{}:`, or check its indentation if it is there", key)));
  }
  return value;
}

std::pair<std::string, Field> Field::variant(Names known) const {
  if (node_ && node_->is_object() && node_->entries.size() != 1) {
    report(error("wrong-type", where(),
                 fmt::format("{} must have exactly one of the keys {}", label_, join(known, ", ")))
               .with_hint(node_->entries.empty()
                              ? "add one"
                              : fmt::format("remove {}, or indent it if it belongs under {}",
                                            backquoted(node_->entries[1].name()),
                                            backquoted(node_->entries[0].name()))));
  } else if (object(known)) {
    for (const std::string_view key : known) {
      if (Field value = optional(key)) return {std::string{key}, std::move(value)};
    }
  }
  return {"", Field{nullptr, label_, *diagnostics_}};
}

std::vector<Field> Field::list() const {
  std::vector<Field> items;
  if (!expect(&Node::is_array, "a list")) return items;
  for (const Node* item : node_->items)
    items.emplace_back(item, "an item of " + label_, *diagnostics_);
  return items;
}

std::vector<std::pair<Located<std::string>, Field>> Field::map() const {
  std::vector<std::pair<Located<std::string>, Field>> entries;
  if (!expect(&Node::is_object, "a mapping")) return entries;
  for (const Entry& entry : node_->entries) {
    entries.emplace_back(Located<std::string>{entry.name(), entry.key->where()},
                         Field{entry.value, backquoted(entry.name()), *diagnostics_});
  }
  return entries;
}

std::optional<std::string> Field::string() const {
  if (!expect(&Node::is_string, "a string")) return std::nullopt;
  return node_->text;
}

std::optional<std::string> Field::one_of(Names choices) const {
  auto text = string();
  if (!text || is_named(choices, *text)) return text;
  const auto meant = likely_name(*text, choices);
  report(error("bad-value", where(), fmt::format("{} cannot be {}", label_, backquoted(*text)))
             .with_hint(meant ? proposal(*meant) : "use one of " + join(choices, ", ")));
  return std::nullopt;
}

std::optional<bool> Field::boolean() const {
  if (!expect(&Node::is_boolean, "true or false")) return std::nullopt;
  return node_->scalar.root().as_boolean();
}

std::optional<std::int64_t> Field::integer(std::int64_t least, std::int64_t most) const {
  if (!node_) return std::nullopt;
  const doc::Value value = node_->scalar.root();
  if (value.is(doc::Kind::Integer) && value.as_integer() >= least && value.as_integer() <= most) {
    return value.as_integer();
  }
  mismatch(most == INT64_MAX ? fmt::format("a whole number from {} up", least)
                             : fmt::format("a whole number from {} to {}", least, most));
  return std::nullopt;
}

std::optional<Duration> Field::duration() const {
  if (!expect(&Node::is_string, "a duration with a unit, such as 90s")) return std::nullopt;
  return collect(parse_duration(node_->text).at(where()), *diagnostics_);
}

std::optional<Instant> Field::instant() const {
  if (!node_) return std::nullopt;
  const auto parsed = doc::to_instant(to_document(*node_).root());
  if (!parsed) report(bad_instant(where(), node_->text));
  return parsed;
}

}  // namespace flowsim::yaml
