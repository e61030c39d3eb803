#pragma once

#include <string_view>

#include "data/sql/database.hpp"

namespace flowsim::sql {

/// Whether the statement is written to do nothing, as `SELECT 1 WHERE false` is: its own WHERE, or
/// that of each arm of its UNION, is false whatever the parameters and the tables hold. `database`
/// only evaluates constants, so an empty one will do.
bool is_inert(std::string_view statement, Database& database);

}  // namespace flowsim::sql
