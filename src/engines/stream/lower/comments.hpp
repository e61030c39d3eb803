#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engines/stream/lower/outline.hpp"

/// What the files say of themselves.
namespace flowsim::stream::lower {

/// The top of flow.yaml: the query, what is published, and when that equals the query's rows.
std::string catalog_heading(const Outline& outline, const Target& target);
/// The top of a SQL file. `purpose` is whole sentences.
std::string sql_heading(const Outline& outline, const Target& target, std::string_view purpose);
/// For a statement that holds the query's expressions. It silences `codes` and those that `target`
/// allows, and is empty if there are none.
std::string allow_comment(const Target& target, std::vector<std::string> codes = {});

}  // namespace flowsim::stream::lower
