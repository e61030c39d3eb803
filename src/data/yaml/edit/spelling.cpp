#include "data/yaml/edit/spelling.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/doc/builder.hpp"
#include "data/doc/json_writer.hpp"
#include "data/yaml/scalar.hpp"

namespace flowsim::edit {
namespace {

/// Whether `text` is safe without quotes anywhere in a YAML file. When in doubt it says no.
bool can_be_plain(std::string_view text) {
  const auto may_start = [](char c) {
    return is_letter(c) || c == '_' || c == '/' || (c & 0x80) != 0;
  };
  const auto may_follow = [&](char c) {
    return may_start(c) || is_digit(c) || contains(" -.@+~", {&c, 1});
  };
  if (text.empty() || !may_start(text.front()) || text.back() == ' ' ||
      !std::all_of(text.begin(), text.end(), may_follow)) {
    return false;
  }
  // Flow reads these as strings, but many editors and tools do not.
  for (const std::string_view word : {"yes", "no", "on", "off"}) {
    if (equal_ignoring_case(text, word)) return false;
  }
  const auto typed = yaml::type_plain_scalar(text);
  return typed && !*typed;  // An absent value means that it reads as a string.
}

std::string spell_scalar(doc::Value scalar) { return doc::to_indented_json(scalar); }

}  // namespace

std::string spell_string(std::string_view text, Syntax syntax) {
  doc::Builder string;
  string.string(text);
  std::string quoted = spell_scalar(string.view());
  const bool needs_escapes = quoted.size() != text.size() + 2;
  if (syntax == Syntax::Yaml && !needs_escapes && can_be_plain(text)) return std::string{text};
  return quoted;
}

std::string spell(doc::Value value, Syntax syntax) {
  if (value.is_string()) return spell_string(value.as_string(), syntax);
  if (value.is_object()) return "{" + join(spell_members(value, syntax), ", ") + "}";
  if (!value.is_array()) return spell_scalar(value);
  std::vector<std::string> items;
  for (const doc::Value item : value.items()) items.push_back(spell(item, syntax));
  return "[" + join(items, ", ") + "]";
}

std::vector<std::string> spell_members(doc::Value object, Syntax syntax, const doc::Key& key) {
  std::vector<doc::Member> members;
  for (const doc::Member member : object.members()) members.push_back(member);
  // The key's fields come first, in the key's order, as a person would write them.
  const auto place_in_key = [&](const doc::Member& member) {
    return std::find_if(key.begin(), key.end(), [&](const doc::Extractor& part) {
      return !part.pointer.is_root() && part.pointer.steps().front().name == member.name;
    });
  };
  std::stable_sort(members.begin(), members.end(),
                   [&](const auto& a, const auto& b) { return place_in_key(a) < place_in_key(b); });
  std::vector<std::string> spelt;
  spelt.reserve(members.size());
  for (const auto& [name, value] : members) {
    spelt.push_back(spell_string(name, syntax) + ": " + spell(value, syntax));
  }
  return spelt;
}

}  // namespace flowsim::edit
