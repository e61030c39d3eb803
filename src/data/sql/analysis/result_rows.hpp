#pragma once

#include <string_view>

#include "data/sql/analysis/outline.hpp"

/// What the text of a statement says about the rows that it gives.
namespace flowsim::sql {

/// Whether a SELECT gives, or an INSERT inserts, at least one row whatever its parameters and its
/// tables hold. True only where the text proves it.
bool always_gives_row(Tokens statement);

/// Whether the query has an ORDER BY anywhere. One in a subquery counts, since SQLite usually keeps
/// that order and the query's author may rely on it.
bool orders_its_rows(std::string_view query);

}  // namespace flowsim::sql
