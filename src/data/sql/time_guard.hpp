#pragma once

#include <string_view>

struct sqlite3;

/// An older SQLite gives NULL for a date format or modifier that it does not know. A literal one
/// is refused when its statement is prepared; these catch one that is computed.
namespace flowsim::sql {

/// If `sql` computes a format or a modifier, makes that function, with that many arguments, check
/// them on each call and fail as `sqlite-too-old`. Other functions keep their
/// speed. Does nothing on a library that knows them all.
void guard_time_calls(sqlite3* connection, std::string_view sql);

/// The same for the views, triggers and tables that the database already holds.
void guard_stored_time_calls(sqlite3* connection);

}  // namespace flowsim::sql
