#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/doc/document.hpp"
#include "data/sql/analysis/outline.hpp"

namespace flowsim::sql {

/// A test of a bare parameter against a literal, such as `$size = 'large'`.
struct Comparison {
  /// Which values of the parameter pass.
  enum class Kind {
    /// By `=`, `IS`, `IN` or `CASE`.
    Equal,
    /// By the negation of one of those.
    Unequal,
    Above,
    Below,
    /// The literal and others, as by `>=`, `BETWEEN` or `LIKE`.
    Around,
  };

  /// As written, and a view of the statement.
  std::string_view parameter;
  Kind kind;
  /// A string or a number. TRUE and FALSE are 1 and 0.
  doc::Document literal;
  std::string literal_as_written;
};

/// Those of a statement that SQLite has accepted, subqueries too, with one for each item of a list.
/// A test is left out if either side is part of a longer expression, as in `$n + 1 = 2`.
std::vector<Comparison> find_comparisons(Tokens statement);

}  // namespace flowsim::sql
