#pragma once

#include <vector>

#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {

/// Marks each use of a column that holds times. Those start as window bounds and declared
/// datetimes, and pass through aliases, subqueries, common tables and views.
void mark_time_columns(std::vector<Node>& statements);

}  // namespace flowsim::stream
