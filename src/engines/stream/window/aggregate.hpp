#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "engines/stream/window/aggregate_spec.hpp"
#include "engines/stream/window/picks.hpp"
#include "engines/stream/window/saved.hpp"
#include "engines/stream/window/summaries.hpp"
#include "engines/stream/window/value_counts.hpp"

namespace flowsim::stream {

/// One aggregate over the values added so far. All but CountRows skip null and absent values.
/// Those that need numbers take booleans as 0 and 1, and numeric strings as their numbers.
class Accumulator {
 public:
  /// `aggregate` must outlive it.
  explicit Accumulator(const Aggregate& aggregate);

  /// Takes one row's arguments, of which there are `width()`. `arrival` grows from row to row.
  /// Fails, without a location, if it needs a number or an instant and is given something else.
  Status add(std::span<const doc::Value> arguments, std::uint64_t arrival) {
    // The commonest cases, summing a number and counting rows, are handled inline.
    if (aggregate_->is_filtered) return add_any(arguments, arrival);
    if (Sum* sum = std::get_if<Sum>(&summary_); sum != nullptr && arguments.front().is_number()) {
      sum->add(arguments.front());
    } else if (aggregate_->kind != Aggregate::Kind::CountRows) {
      return add_any(arguments, arrival);
    }
    ++count_;
    return {};
  }
  /// `other` is of the same aggregate.
  void merge(const Accumulator& other);
  /// Appends one value. Over no values: 0 for counts, `[]` for arrays, and otherwise null.
  /// A result too large for a float is null too.
  void result(doc::Builder& out) const;
  void clear() { *this = Accumulator{*aggregate_}; }

  std::size_t width() const { return aggregate_->width(); }
  /// Whether it grows with its input.
  bool keeps_values() const;
  /// The memory that it takes, for `--max-memory`.
  std::size_t footprint() const { return sizeof(Accumulator) + kept_bytes_; }

  void save(SavedWriter& out) const;
  /// Into one that is still empty.
  void restore(SavedReader& in);

 private:
  Status add_any(std::span<const doc::Value> arguments, std::uint64_t arrival);
  Status add_converted(doc::Value value);
  void add_number(doc::Value number);
  void keep_extreme(doc::Value value);
  void measure();

  const Aggregate* aggregate_;
  std::uint64_t count_ = 0;
  std::size_t kept_bytes_ = 0;
  std::variant<std::monostate, Sum, Spread, doc::Document, std::vector<double>, ValueCounts, Picks>
      summary_;
};

/// An accumulator for each aggregate of a query.
class Totals {
 public:
  /// The accumulators that take the same room whatever they are given, or those that keep values.
  enum class Part { FixedSize, KeptValues };

  /// `aggregates` must outlive it.
  explicit Totals(std::span<const Aggregate> aggregates);

  /// `arguments` has those of each aggregate in turn.
  Status add(std::span<const doc::Value> arguments, std::uint64_t arrival);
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
