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
  /// Leaves room to add a position.
  static constexpr std::size_t kUnbounded = std::numeric_limits<std::size_t>::max() / 2;

  std::size_t preceding = kUnbounded;
  std::size_t following = kUnbounded;
};

/// One `WIN_*` entry, which adds one column.
struct Entry {
  Operator op = Operator::RowNumber;
  /// As it is written, such as `WIN_LAG`.
  std::string type;
  std::optional<ColumnName> field;
  ColumnName label;
  std::vector<ColumnName> partition;
  std::vector<OrderKey> order;
  Frame frame;
  /// The `offset` or the `periods`.
  std::size_t distance = 1;
  /// What a lag or a lead gives outside its partition. Absent for null.
  doc::Document fallback;
  double alpha = 1;
};

/// Gives as much as could be read of a faulty entry, so that its columns can still be checked.
Entry read_entry(const yaml::Field& source);
std::vector<OrderKey> read_order(const yaml::Field& keys);

}  // namespace flowsim::row_windows
