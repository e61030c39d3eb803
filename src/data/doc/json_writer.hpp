#pragma once

#include <string>
#include <string_view>

#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Appends the bytes that flowctl would print: compact, properties sorted, text as raw UTF-8,
/// and a whole float as `600.0`.
void write_json(Value value, std::string& out);
void write_json_string(std::string_view text, std::string& out);

std::string to_json(Value value);
/// For people, and safe to read back as YAML: a line for each member, indented by two spaces.
std::string to_indented_json(Value value);
/// Cut short to fit in a message.
std::string to_brief_json(Value value);

}  // namespace flowsim::doc
