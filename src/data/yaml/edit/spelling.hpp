#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/doc/pointer.hpp"

/// Values as text that Flow's YAML reads back unchanged, inside brackets or out.
namespace flowsim::edit {

enum class Syntax { Yaml, Json };

std::string spell_string(std::string_view text, Syntax syntax = Syntax::Yaml);
/// On one line.
std::string spell(doc::Value value, Syntax syntax = Syntax::Yaml);
/// `name: value` for each member of `object`, those that hold a part of `key` first.
std::vector<std::string> spell_members(doc::Value object, Syntax syntax, const doc::Key& key = {});

}  // namespace flowsim::edit
