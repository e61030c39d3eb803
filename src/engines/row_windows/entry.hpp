#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "data/doc/document.hpp"
#include "data/yaml/fields.hpp"

namespace flowsim::row_windows {

enum class Operator {
  Lag,
  Lead,
  RowNumber,
  Rank,
  DenseRank,
  RunningSum,
  RunningAverage,
  MovingAverage,
  Ewma,
  Delta,
  PercentChange,
};

using ColumnName = yaml::Located<std::string>;

struct OrderKey {
  ColumnName column;
  bool descending = false;
};

/// How many rows on each side of the current one an operator reads.
struct Frame {
  /// More rows than there can be, yet small enough that adding a row's position cannot overflow.
  static constexpr std::size_t kUnbounded = std::numeric_limits<std::size_t>::max() / 2;

  std::size_t preceding = kUnbounded;
  std::size_t following = kUnbounded;
};

/// One `WIN_*` entry of a `windows` list, which adds one column.
struct WindowEntry {
  Operator op = Operator::RowNumber;
  /// As it is written, such as `WIN_LAG`.
  std::string type;
  /// The column that it reads. The three operators that number rows have none.
  std::optional<ColumnName> field;
  /// The name of the column that it adds.
  ColumnName label;
  std::vector<ColumnName> partition;
  std::vector<OrderKey> order;
  Frame frame;
  /// How many rows away it looks: the `offset` of a lag or a lead, or the `periods` of a change.
  std::size_t distance = 1;
  /// What a lag or a lead gives outside its partition. Absent for null.
  doc::Document fallback;
  /// The weight of the newest row in WIN_EWMA.
  double alpha = 1;
};

/// Gives as much as could be read of a faulty entry, so that its columns can still be checked.
WindowEntry read_entry(const yaml::Field& source);
/// Reads an `order_by` or a `sort`, leaving out the keys that it reports as faulty.
std::vector<OrderKey> read_order(const yaml::Field& keys);

}  // namespace flowsim::row_windows
