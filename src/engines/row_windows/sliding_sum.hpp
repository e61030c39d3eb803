#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace flowsim::row_windows {

/// A sum that carries its own rounding error, and how many numbers it has.
struct Total {
  double rounded = 0;
  double lost = 0;
  std::size_t count = 0;

  /// NaN stands for null, and adds nothing.
  static Total of(double number) { return std::isnan(number) ? Total{} : Total{number, 0, 1}; }

  double sum() const { return rounded + lost; }

  Total operator+(const Total& other) const {
    const double both = rounded + other.rounded;
    const double taken = both - rounded;
    const double dropped = (rounded - (both - taken)) + (other.rounded - taken);
    return {both, lost + other.lost + dropped, count + other.count};
  }
};

/// Totals of a range that only moves forward, in constant amortised time. It never subtracts, so
/// a number that has left the range leaves no trace in the total.
class SlidingSum {
 public:
  /// Borrows `numbers`.
  explicit SlidingSum(std::span<const double> numbers) : numbers_{numbers} {}

  /// Of the numbers from `first` up to `last`. Neither is less than it was the time before.
  Total over(std::size_t first, std::size_t last) {
    for (; last_ < last; ++last_) newer_ = newer_ + Total::of(numbers_[last_]);
    if (first > middle_) {
      older_.resize(last - first + 1);
      for (std::size_t count = 1; count < older_.size(); ++count)
        older_[count] = older_[count - 1] + Total::of(numbers_[last - count]);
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
  std::vector<Total> older_;
  /// From `middle_` up to `last_`.
  Total newer_;
};

}  // namespace flowsim::row_windows
