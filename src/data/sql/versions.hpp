#pragma once

#include <optional>
#include <string_view>

#include "base/result.hpp"
#include "data/sql/script.hpp"

namespace flowsim::sql {

/// Fails with `sqlite-too-old` if the statement spells out a feature that Flow's SQLite has and
/// a library of `version` (as 3040001) lacks. Some of those would silently give NULL.
Status check_features(const StatementText& statement, int version);

/// The library that knows every date format and modifier that Flow's does.
constexpr int kNewestTimeFeature = 3'046'000;
/// `name` is in lower case.
bool is_time_function(std::string_view name);
/// As `check_features`, without a location, for one argument of a date function.
Status check_time_argument(std::string_view text, bool is_format, int version);
/// The diagnostic again, if `message` came from one of these checks by way of SQLite.
std::optional<Diagnostic> as_too_old(std::string_view message, Location where);

}  // namespace flowsim::sql
