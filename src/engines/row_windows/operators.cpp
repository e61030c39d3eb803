#include "engines/row_windows/operators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/row_windows/sliding_sum.hpp"

namespace flowsim::row_windows {
namespace {

/// The rows that agree on `partition_by`, in the order of `order_by`.
using Partition = std::span<const RowIndex>;

template <typename Visit>
void for_each_partition(const Scan& scan, Visit visit) {
  RowIndex first = 0;
  for (const RowIndex end : scan.ends) {
    visit(Partition{scan.rows}.subspan(first, end - first));
    first = end;
  }
}

/// WIN_LAG and WIN_LEAD.
Result<Column> neighbours(const WindowEntry& entry, const Scan& scan, Sheet& sheet) {
  const Column& source = *TRY(sheet.column(entry.field->value));
  const bool is_lag = entry.op == Operator::Lag;
  Column out = Column::of_values(sheet.size());
  for_each_partition(scan, [&](Partition rows) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::size_t rows_on_that_side = is_lag ? i : rows.size() - 1 - i;
      if (entry.distance > rows_on_that_side) {
        out.set_value(rows[i], entry.fallback.root());
        continue;
      }
      const std::size_t neighbour = is_lag ? i - entry.distance : i + entry.distance;
      out.set_value(rows[i], source[rows[neighbour]]);
    }
  });
  return out;
}

/// WIN_ROW_NUMBER, WIN_RANK and WIN_DENSE_RANK. Over a, a, b they give 1 2 3, 1 1 3 and 1 1 2.
Result<Column> positions(const WindowEntry& entry, const Scan& scan, Sheet& sheet) {
  std::vector<const Ranking*> keys;
  keys.reserve(entry.order.size());
  for (const OrderKey& key : entry.order) keys.push_back(TRY(sheet.ranking(key.column.value)));
  Column out = Column::of_numbers(sheet.size());
  for_each_partition(scan, [&](Partition rows) {
    std::int64_t position = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const bool shares_position =
          i > 0 && entry.op != Operator::RowNumber && are_tied(keys, rows[i - 1], rows[i]);
      if (!shares_position) {
        const auto row_number = static_cast<std::int64_t>(i + 1);
        position = entry.op == Operator::DenseRank ? position + 1 : row_number;
      }
      out.set_integer(rows[i], position);
    }
  });
  return out;
}

/// The operators that read numbers and give reals. Call `run` for each partition, then `finish`.
/// NaN stands for a null among the numbers, and a row that gets no result stays null.
class Arithmetic {
 public:
  Arithmetic(const WindowEntry& entry, const Column& source, const std::vector<double>& numbers)
      : entry_{entry},
        source_{source},
        numbers_by_row_{numbers},
        out_{Column::of_numbers(numbers.size())} {}

  void run(Partition rows) {
    rows_ = rows;
    numbers_.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) numbers_[i] = numbers_by_row_[rows[i]];
    if (entry_.op == Operator::Ewma) {
      smooth();
    } else if (entry_.op == Operator::Delta || entry_.op == Operator::PercentChange) {
      changes();
    } else {
      frames();
    }
  }

  Result<Column> finish() && {
    if (!overflowed_) return std::move(out_);
    return error("number-overflow", entry_.field->where,
                 fmt::format("{} of `{}` overflows a 64-bit float in row {} of the result",
                             entry_.type, abbreviate(entry_.field->value), *overflowed_ + 1))
        .with_hint("scale the column in the query");
  }

 private:
  void put(std::size_t i, double result) {
    if (!std::isfinite(result) && !overflowed_) overflowed_ = rows_[i];
    out_.set_real(rows_[i], result);
  }

  /// The sum or the average of the frame around each row.
  void frames() {
    SlidingSum sliding{numbers_};
    const Frame frame = entry_.frame;
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      const CompensatedSum total = sliding.over(i - std::min(i, frame.preceding),
                                                std::min(numbers_.size(), i + frame.following + 1));
      if (total.count == 0) continue;
      const bool is_sum = entry_.op == Operator::RunningSum;
      put(i, is_sum ? total.sum() : total.sum() / static_cast<double>(total.count));
    }
  }

  /// The exponentially weighted average, which starts from the first number.
  void smooth() {
    bool has_started = false;
    double level = 0;
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      const double number = numbers_[i];
      if (std::isnan(number)) continue;
      level = has_started ? entry_.alpha * number + (1 - entry_.alpha) * level : number;
      has_started = true;
      put(i, level);
    }
  }

  /// The change from an earlier row, as a difference or as a fraction of that row.
  void changes() {
    for (std::size_t i = entry_.distance; i < numbers_.size(); ++i) {
      const std::size_t prior = i - entry_.distance;
      if (std::isnan(numbers_[i]) || std::isnan(numbers_[prior])) continue;
      if (entry_.op == Operator::Delta) {
        put(i, difference(i, prior));
      } else if (numbers_[prior] != 0) {
        // Adding zero turns the -0.0 of no change from a negative prior into 0.0.
        put(i, difference(i, prior) / numbers_[prior] + 0.0);
      }
    }
  }

  /// Integers too long for a double, such as times in nanoseconds, are subtracted before rounding.
  double difference(std::size_t i, std::size_t prior) const {
    constexpr double kExactBelow = 0x1p53;
    if (std::max(std::abs(numbers_[i]), std::abs(numbers_[prior])) >= kExactBelow) {
      const doc::Value a = source_[rows_[i]];
      const doc::Value b = source_[rows_[prior]];
      std::int64_t exact = 0;
      if (a.is(doc::Kind::Integer) && b.is(doc::Kind::Integer) &&
          !__builtin_sub_overflow(a.as_integer(), b.as_integer(), &exact))
        return static_cast<double>(exact);
    }
    return numbers_[i] - numbers_[prior];
  }

  const WindowEntry& entry_;
  const Column& source_;
  const std::vector<double>& numbers_by_row_;
  Column out_;
  /// The partition at hand, and its numbers in that order.
  Partition rows_;
  std::vector<double> numbers_;
  /// The first row whose result was not finite.
  std::optional<RowIndex> overflowed_;
};

Result<Column> calculate(const WindowEntry& entry, const Scan& scan, Sheet& sheet) {
  ASSERT(entry.field);
  const Column* source = TRY(sheet.column(entry.field->value));
  const std::vector<double>* numbers = TRY(sheet.numbers(entry));
  MemoryAccount scratch;
  TRY(scratch.charge(sheet.size() * (sizeof(double) + sizeof(CompensatedSum))));
  Arithmetic arithmetic{entry, *source, *numbers};
  for_each_partition(scan, [&](Partition rows) { arithmetic.run(rows); });
  return std::move(arithmetic).finish();
}

}  // namespace

Result<Column> compute(const WindowEntry& entry, Sheet& sheet) {
  const Scan& scan = *TRY(sheet.scan(entry.partition, entry.order));
  if (!entry.field) return positions(entry, scan, sheet);
  if (entry.op == Operator::Lag || entry.op == Operator::Lead)
    return neighbours(entry, scan, sheet);
  return calculate(entry, scan, sheet);
}

}  // namespace flowsim::row_windows
