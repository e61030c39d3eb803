#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "data/sql/database.hpp"

/// Names that SQLite accepts though they name nothing. It does not say how it resolved a name, so
/// these checks change the name and compile the statement again. The statement must be one that
/// has compiled, and that the sandbox has let through.
namespace flowsim::sql {

/// `sql` with backticks for its double quotes, which then cannot make a string.
std::string with_strict_quotes(std::string_view sql);

/// Fails on a name in double quotes that SQLite takes for a string, for want of such a column.
Status check_quoted_names(Database& database, const StatementText& statement);

/// What some SQL would do. Fails if it does not compile.
using AccessProbe = FunctionRef<Result<std::vector<Access>>(std::string_view sql)>;

/// Fails on the rowid of a subquery or a view. Flow's SQLite has none, and 3.40 gives NULL.
Status check_rowids(Database& database, const StatementText& statement, AccessProbe accesses_of);

}  // namespace flowsim::sql
