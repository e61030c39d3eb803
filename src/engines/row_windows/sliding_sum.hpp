#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "base/assert.hpp"

namespace flowsim::row_windows {

/// A sum that carries its own rounding error, and how many numbers it has.
struct CompensatedSum {
  double rounded = 0;
  double lost = 0;
  std::size_t count = 0;

  /// NaN stands for null, and adds nothing.
  static CompensatedSum of(double number) {
    return std::isnan(number) ? CompensatedSum{} : CompensatedSum{number, 0, 1};
  }

  double sum() const { return rounded + lost; }

  CompensatedSum operator+(const CompensatedSum& other) const {
    // Knuth's two-sum: `dropped` is exactly what rounding took from `both`.
    const double both = rounded + other.rounded;
    const double taken = both - rounded;
    const double dropped = (rounded - (both - taken)) + (other.rounded - taken);
    return {both, lost + other.lost + dropped, count + other.count};
  }
};

/// Totals of a range that only moves forward, in constant amortised time. It never subtracts, so
/// a huge number that has left the range leaves no rounding error in the total.
///
/// The range is split at `middle_`. Numbers that enter are added to one running total. For those
/// before the middle, the total from each of them up to the middle is stored, so dropping one is
/// just reading another total. When the start passes the middle, the middle moves to the end of the
/// range and the stored totals are made again.
class SlidingSum {
 public:
  /// Borrows `numbers`.
  explicit SlidingSum(std::span<const double> numbers) : numbers_{numbers} {}

  /// Of the numbers from `first` up to `last`. Neither is less than it was the time before.
  CompensatedSum over(std::size_t first, std::size_t last) {
    ASSERT(first <= last && last_ <= last && last <= numbers_.size());
    for (; last_ < last; ++last_) newer_ = newer_ + CompensatedSum::of(numbers_[last_]);
    if (first > middle_) {
      older_.resize(last - first + 1);
      for (std::size_t count = 1; count < older_.size(); ++count)
        older_[count] = older_[count - 1] + CompensatedSum::of(numbers_[last - count]);
      middle_ = last;
      newer_ = {};
    }
    return first < middle_ ? older_[middle_ - first] + newer_ : newer_;
  }

 private:
  std::span<const double> numbers_;
  std::size_t middle_ = 0;
  std::size_t last_ = 0;
  /// At each index, the total of that many numbers before `middle_`.
  std::vector<CompensatedSum> older_;
  /// From `middle_` up to `last_`.
  CompensatedSum newer_;
};

}  // namespace flowsim::row_windows
