#pragma once

#include <vector>

#include "engines/row_windows/column.hpp"

namespace flowsim::row_windows {

/// A column with each value replaced by its place among the column's distinct values: "b", "a",
/// null, "b" becomes 1, 0, 2, 1. Values are compared once, to make this. After that, ordering rows
/// by the column is a counting sort, and finding a tie is comparing two integers.
struct Ranking {
  /// For each row, from 0 and without gaps. A null has the rank `distinct`, after all others.
  std::vector<RowIndex> ranks;
  /// How many different values there are, not counting null.
  RowIndex distinct = 0;

  static Ranking of(const Column& column);

  /// Sorts all the rows by this column: stably, and with nulls last in either direction.
  void sort(std::vector<RowIndex>& rows, bool descending) const;
};

}  // namespace flowsim::row_windows
