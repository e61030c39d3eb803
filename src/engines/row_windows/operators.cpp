#include "engines/row_windows/operators.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/text.hpp"
#include "engines/row_windows/sliding_sum.hpp"

namespace flowsim::row_windows {
namespace {

using Partition = std::span<const RowIndex>;

template <typename Visit>
void for_each_partition(const Scan& scan, Visit visit) {
  RowIndex first = 0;
  for (const RowIndex end : scan.ends) {
    visit(Partition{scan.rows}.subspan(first, end - first));
    first = end;
  }
}

Result<Column> neighbours(const Entry& entry, const Scan& scan, Sheet& sheet) {
  const Column& source = *TRY(sheet.column(entry.field->value));
  Column out = Column::of_values(sheet.size());
  for_each_partition(scan, [&](Partition rows) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      // A place before the start wraps around, and so is past the end.
      const std::size_t at = entry.op == Operator::Lag ? i - entry.distance : i + entry.distance;
      out.set_value(rows[i], at < rows.size() ? source[rows[at]] : entry.fallback.root());
    }
  });
  return out;
}

Result<Column> positions(const Entry& entry, const Scan& scan, Sheet& sheet) {
  std::vector<const Ranking*> keys;
  keys.reserve(entry.order.size());
  for (const OrderKey& key : entry.order) keys.push_back(TRY(sheet.ranking(key.column.value)));
  Column out = Column::of_numbers(sheet.size());
  for_each_partition(scan, [&](Partition rows) {
    std::int64_t position = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (i == 0 || entry.op == Operator::RowNumber || !are_tied(keys, rows[i - 1], rows[i]))
        position =
            entry.op == Operator::DenseRank ? position + 1 : static_cast<std::int64_t>(i + 1);
      out.set_integer(rows[i], position);
    }
  });
  return out;
}

/// The operators that read numbers and give reals.
class Arithmetic {
 public:
  Arithmetic(const Entry& entry, const Column& source, const std::vector<double>& numbers)
      : entry_{entry}, source_{source}, all_{numbers}, out_{Column::of_numbers(numbers.size())} {}

  void run(Partition rows) {
    rows_ = rows;
    numbers_.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) numbers_[i] = all_[rows[i]];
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

  void frames() {
    SlidingSum sliding{numbers_};
    const Frame frame = entry_.frame;
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      const Total total = sliding.over(i - std::min(i, frame.preceding),
                                       std::min(numbers_.size(), i + frame.following + 1));
      if (total.count == 0) continue;
      const bool is_sum = entry_.op == Operator::RunningSum;
      put(i, is_sum ? total.sum() : total.sum() / static_cast<double>(total.count));
    }
  }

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

  const Entry& entry_;
  const Column& source_;
  const std::vector<double>& all_;
  Column out_;
  /// The partition at hand, and its numbers in that order.
  Partition rows_;
  std::vector<double> numbers_;
  std::optional<RowIndex> overflowed_;
};

Result<Column> calculate(const Entry& entry, const Scan& scan, Sheet& sheet) {
  const Column* source = TRY(sheet.column(entry.field->value));
  const std::vector<double>* numbers = TRY(sheet.numbers(entry));
  MemoryAccount scratch;
  TRY(scratch.charge(sheet.size() * (sizeof(double) + sizeof(Total))));
  Arithmetic arithmetic{entry, *source, *numbers};
  for_each_partition(scan, [&](Partition rows) { arithmetic.run(rows); });
  return std::move(arithmetic).finish();
}

}  // namespace

Result<Column> compute(const Entry& entry, Sheet& sheet) {
  const Scan& scan = *TRY(sheet.scan(entry.partition, entry.order));
  if (!entry.field) return positions(entry, scan, sheet);
  if (entry.op == Operator::Lag || entry.op == Operator::Lead)
    return neighbours(entry, scan, sheet);
  return calculate(entry, scan, sheet);
}

}  // namespace flowsim::row_windows
