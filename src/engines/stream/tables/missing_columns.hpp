#pragma once

#include <set>
#include <string>

#include "engines/stream/bind/bound.hpp"

namespace flowsim::stream {

/// Explains the columns that a SELECT over tables reads and no row has. They are NULL, with a
/// warning unless their table is among `empty_tables`. It is an error to read `_tp_time` from a
/// subquery that does not give it.
Status explain_missing_columns(const Script& script, const Select& select,
                               const std::set<std::string>& empty_tables, Diagnostics& warnings);

}  // namespace flowsim::stream
