#pragma once

#include <vector>

#include "engines/row_windows/column.hpp"

namespace flowsim::row_windows {

/// A column as small integers that compare as its values do, so that any sort by it is a count.
struct Ranking {
  /// For each row, from 0 and without gaps. A null has `distinct`.
  std::vector<RowIndex> ranks;
  RowIndex distinct = 0;

  static Ranking of(const Column& column);

  /// Sorts all the rows by this column: stably, and with nulls last in either direction.
  void sort(std::vector<RowIndex>& rows, bool descending) const;
};

}  // namespace flowsim::row_windows
