#pragma once

#include "base/result.hpp"
#include "sql/script.hpp"

namespace flowsim::sql {

/// Fails with `sqlite-too-old` if the statement spells out a feature that Flow's SQLite has and
/// a library of `version` (as 3040001) lacks. Some of those would silently give NULL.
Status check_features(const StatementText& statement, int version);

}  // namespace flowsim::sql
