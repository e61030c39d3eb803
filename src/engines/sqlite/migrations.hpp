#pragma once

#include <string>
#include <vector>

#include "data/sql/database.hpp"

namespace flowsim::sqlite {

struct Migration {
  /// The whole block, which is how Flow records it.
  std::string text;
  sql::Script script;
  Location where;
};

/// Gives an empty database the tables that Flow keeps beside the user's.
Status create_flow_tables(sql::Database& database);

/// Runs the migrations that the database has not had. One that it has had and that has since been
/// edited or removed is an error, at `derivation` if it is gone.
Status migrate(sql::Database& database, const std::vector<Migration>& migrations, Instant now,
               const Location& derivation);

}  // namespace flowsim::sqlite
