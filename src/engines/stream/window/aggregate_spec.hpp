#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace flowsim::stream {

/// What one aggregate of a query computes, and from what.
struct Aggregate {
  /// Saved state holds these as numbers, so new kinds go at the end.
  enum class Kind {
    CountRows,
    Count,
    CountIf,
    CountDistinct,
    Sum,
    Avg,
    Min,
    Max,
    Quantile,
    StddevSample,
    StddevPopulation,
    UniqueArray,
    Earliest,
    Latest,
    ArgMin,
    ArgMax,
    MinK,
    MaxK,
    TopK,
    GroupArray,
  };

  Kind kind = Kind::CountRows;
  /// From 0 to 1.
  double quantile = 0.5;
  /// The most items in the result of MinK, MaxK, TopK and GroupArray.
  std::uint64_t most_items = std::numeric_limits<std::uint64_t>::max();
  /// How many values go with the first: the `by` of ArgMin and ArgMax, or the context columns of
  /// MinK and MaxK.
  std::size_t companions = 0;
  /// Each item of TopK's result also says how often its value came.
  bool gives_counts = false;
  /// What it compares are instants, in any spelling. It still gives them as they were written.
  bool compares_instants = false;
  /// A row's last argument is a condition, and the row counts only if that is not zero.
  bool is_filtered = false;

  /// How many arguments each row gives it.
  std::size_t width() const {
    return (kind == Kind::CountRows ? 0 : 1) + companions + (is_filtered ? 1 : 0);
  }
  /// Whether its result depends on the order in which rows arrive, if only to break a tie.
  bool follows_arrival() const { return kind >= Kind::Earliest && kind != Kind::TopK; }
};

}  // namespace flowsim::stream
