#pragma once

#include <optional>
#include <string_view>

#include "base/result.hpp"
#include "data/sql/script.hpp"

struct sqlite3;

/// Flow compiles SQLite with other options than Debian and conda-forge do, so even a library of
/// Flow's version has things that Flow's lacks, and matches BLOBs differently.
namespace flowsim::sql {

/// Lowers a new connection's limits to Flow's, and drops the virtual tables that Flow's lacks.
void limit_to_flows_build(sqlite3* connection);

/// Whether this is a function that only other builds have. The sandbox denies those.
bool flow_lacks_function(std::string_view name);
/// The diagnostic for SQLite's `message`, if that is about a function that Flow's lacks.
std::optional<Diagnostic> explain_lack(std::string_view message, const Location& where);

/// Fails on a DELETE or UPDATE that has an ORDER BY or a LIMIT of its own.
Status check_no_limit_on_write(const StatementText& statement);

/// Makes LIKE and GLOB match a BLOB's text, as Flow's do. They are then slower and use no index, so
/// this is for connections that may hold a BLOB.
void match_blobs_as_text(sqlite3* connection);
/// The same, if `sql` can make a BLOB or sets the pragma that puts SQLite's own LIKE back.
void match_blobs_as_text_after(sqlite3* connection, std::string_view sql);

}  // namespace flowsim::sql
