#pragma once

#include <string>
#include <string_view>

#include "engines/sqlite/program.hpp"

namespace flowsim::sqlite {

/// Whether it is one of those that Flow's SQLite is built without. `name` is in lower case.
bool is_math_function(std::string_view name);
/// A hint.
std::string instead_of_math_function(std::string_view name);

/// Warns `not-in-flow-sqlite` of each math function that a migration or a lambda calls, also by way
/// of a view, a trigger or a column's definition. Fails only if SQLite does.
Status warn_of_math_calls(const Program& program, const Limits& limits, Diagnostics& found);

}  // namespace flowsim::sqlite
