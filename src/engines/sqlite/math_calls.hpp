#pragma once

#include "engines/sqlite/program.hpp"

namespace flowsim::sqlite {

/// Warns `not-in-flow-sqlite` of each math function that a migration or a lambda calls, also by way
/// of a view, a trigger or a column's definition. Fails only if SQLite does.
Status warn_of_math_calls(const Program& program, const Limits& limits, Diagnostics& found);

}  // namespace flowsim::sqlite
