#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engines/stream/lower/scalar.hpp"
#include "engines/stream/window/aggregate_spec.hpp"

namespace flowsim::stream::lower {

/// One aggregate of the query. Most are kept as running figures, in columns of a window's row. The
/// rest need every value, and are worked out from a table of those as the window closes.
struct Measure {
  struct RunningFigure {
    std::string column;
    /// What one row brings to it.
    std::string share;
    /// The figure once it has taken in the row `excluded` of an upsert.
    std::string merged;
  };

  /// Where its result is, among the columns of a finished window.
  std::string column;
  Aggregate aggregate;
  /// Over a row. Where the aggregate needs a number, this is one.
  Scalar argument;
  /// Set if it `needs_values`. Measures of one argument share a table.
  std::string values_table;

  static bool is_translated(Aggregate::Kind kind);
  bool needs_number() const;
  bool needs_values() const;
  /// The Flow strategy that adds its shares up, as YAML. Empty if none does.
  std::string_view reduction() const;

  std::vector<RunningFigure> running_figures() const;
  /// Items of a SELECT over a window's row, which give `result`. `in_window` is a WHERE that picks
  /// that window's rows from the table of values.
  std::vector<std::string> read_out(std::string_view in_window) const;
  /// What one row brings, in the form of `result`. Only for one that has a `reduction`.
  std::string share() const;
  Scalar result() const;
};

}  // namespace flowsim::stream::lower
