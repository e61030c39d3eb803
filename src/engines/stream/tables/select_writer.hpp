#pragma once

#include <string>

#include "data/sql/script.hpp"
#include "engines/stream/bind/bound.hpp"

namespace flowsim::stream {

/// A SELECT that has no window, as SQLite's SQL over the tables of `write_table`. Each column is
/// written as the position that the binder gave it, so SQLite resolves no name of the user's.
Result<sql::StatementText> write_for_tables(const Script& script, const Select& select,
                                            const std::string& time_zone);

/// Whether it is SQLite's `rowid`, which counts a stream's rows if no document has that property.
bool is_row_number(const Source& source, const Expression& column);

}  // namespace flowsim::stream
