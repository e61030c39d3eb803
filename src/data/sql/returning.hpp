#pragma once

#include <optional>
#include <string>
#include <vector>

#include "data/sql/database.hpp"

/// In the RETURNING of SQLite 3.40, every column has the affinity, collation and NOT NULL of its
/// table's first column. After a TEXT column `kilos > 50` compares text, and 5.0 returns as 5.
///
/// Where that can change a result, the column is passed through a function, which leaves it with
/// none of the three, and then cast to its own affinity. A cast does more than an affinity would to
/// a value of another type, so the function refuses such a value. What this cannot mend, a
/// collation or a column inside a subquery, is `sqlite-too-old`.
namespace flowsim::sql {

/// Installs the function that mended statements call.
void install_returning_function(sqlite3* connection);

/// SQL that gives what Flow's SQLite gives for `statement`, with the same parameters and column
/// names. Nothing if the statement is right as it is. `accesses` are those of `prepared`.
Result<std::optional<std::string>> mend_returning(Database& database,
                                                  const StatementText& statement,
                                                  const Statement& prepared,
                                                  const std::vector<Access>& accesses);

}  // namespace flowsim::sql
