#pragma once

#include <set>
#include <string>
#include <utility>

#include "engines/stream/bind/bound.hpp"

namespace flowsim::stream {

/// A table's name, and the SQL of an expression over its columns.
using Index = std::pair<std::string, std::string>;

/// Indexes on what a SELECT compares as an instant, or joins on. Each expression is written as
/// `write_for_tables` will write it, or SQLite would not use it.
std::set<Index> choose_indexes(const Script& script, const Select& select,
                               const std::string& time_zone);

}  // namespace flowsim::stream
