#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "engines/stream/window/saved.hpp"
#include "engines/stream/window/summaries.hpp"

namespace flowsim::stream {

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
    UniqueArray
  };

  Kind kind = Kind::CountRows;
  /// From 0 to 1.
  double quantile = 0.5;
};

/// One aggregate over the values added so far. All but CountRows skip null and absent values.
/// Those that need numbers take booleans as 0 and 1, and numeric strings as their numbers.
class Accumulator {
 public:
  explicit Accumulator(const Aggregate& aggregate);

  /// Fails, without a location, if it needs a number and `value` is none.
  Status add(doc::Value value) {
    // The commonest cases, summing a number and counting rows, are handled inline.
    if (Sum* sum = std::get_if<Sum>(&summary_); sum && value.is_number()) {
      sum->add(value);
    } else if (aggregate_.kind != Aggregate::Kind::CountRows) {
      return add_any(value);
    }
    ++count_;
    return {};
  }
  /// `other` is of the same aggregate.
  void merge(const Accumulator& other);
  /// Appends one value. Over no values: 0 for counts, `[]` for UniqueArray, and otherwise null.
  /// A result too large for a float is null too.
  void result(doc::Builder& out) const;
  void clear() { *this = Accumulator{aggregate_}; }

  /// Whether it grows with its input.
  bool keeps_values() const;
  /// The memory that it takes, for `--max-memory`.
  std::size_t footprint() const { return sizeof(Accumulator) + kept_bytes_; }

  void save(SavedWriter& out) const;
  /// Into one that is still empty.
  void restore(SavedReader& in);

 private:
  Status add_any(doc::Value value);
  Status add_converted(doc::Value value);
  void add_number(doc::Value number);
  void keep_extreme(doc::Value value);
  void keep_distinct(const doc::Document& value);

  Aggregate aggregate_;
  std::uint64_t count_ = 0;
  std::size_t kept_bytes_ = 0;
  std::variant<std::monostate, Sum, Spread, doc::Document, std::vector<double>, ValueSet> summary_;
};

/// An accumulator for each aggregate of a query.
class Totals {
 public:
  /// The accumulators that take the same room whatever they are given, or those that keep values.
  enum class Part { FixedSize, KeptValues };

  explicit Totals(std::span<const Aggregate> aggregates);

  Status add(std::span<const doc::Value> arguments);
  void merge(const Totals& other);
  void merge_only(Part part, const Totals& other);
  /// Appends an array.
  void result(doc::Builder& out) const;
  void clear();

  bool keeps_values() const;
  std::size_t footprint() const { return footprint_; }

  void save(SavedWriter& out) const;
  void restore(SavedReader& in);

 private:
  void measure();

  std::vector<Accumulator> accumulators_;
  std::size_t footprint_ = 0;
};

}  // namespace flowsim::stream
