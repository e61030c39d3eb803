#pragma once

#include <cstddef>
#include <string_view>

namespace flowsim::sql {

/// Whether SQLite's function `name`, in lower case, folds many rows into one when it is called with
/// that many arguments: `max(a)` does, and `max(a, b)` does not.
bool is_aggregate_function(std::string_view name, std::size_t arguments);

}  // namespace flowsim::sql
