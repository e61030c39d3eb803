#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "data/sql/script.hpp"

struct sqlite3_context;

namespace flowsim::sql {

/// Whether the library in use is older than Flow's, 3.51.
bool is_older_than_flows();
/// The note `sqlite-differs`, if the library can give other results than Flow's without an error.
std::optional<Diagnostic> note_if_library_differs();

/// The error `sqlite-too-old`.
Diagnostic too_old(Location where, std::string message);
bool is_too_old(const Diagnostic& diagnostic);

/// Fails with `sqlite-too-old` if the statement spells out a feature that Flow's SQLite has and
/// a library of `version` (as 3040001) lacks. Some of those would silently give NULL.
Status check_features(const StatementText& statement, int version);

/// The library that knows every date format and modifier that Flow's does.
constexpr int kNewestTimeFeature = 3'046'000;
/// `name` is in lower case.
bool is_time_function(std::string_view name);
/// As `check_features`, without a location, for one argument of a date function.
Status check_time_argument(std::string_view text, bool is_format, int version);

/// Fails a call of one of our SQL functions, in a way that `as_too_old` knows.
void fail_as_too_old(sqlite3_context* context, const std::string& message);
/// `sqlite-too-old`, if SQLite's failure with this `code` and `message` is one that Flow's would
/// not have had.
std::optional<Diagnostic> as_too_old(int code, std::string_view message, const Location& where);

}  // namespace flowsim::sql
