#pragma once

#include "base/random.hpp"

struct sqlite3;

namespace flowsim::sql {

/// Makes `random()` and `randomblob()` draw from `random`, which must outlive the connection.
void install_seeded_functions(sqlite3* connection, Random& random);

/// Supplies the functions of Flow's SQLite that an older library lacks and that we can write.
void install_newer_functions(sqlite3* connection);

}  // namespace flowsim::sql
