#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "base/time.hpp"
#include "data/doc/builder.hpp"

namespace flowsim::stream {

/// Writes state as one flat array, for SavedReader to read back in the same order.
class SavedWriter {
 public:
  SavedWriter() { out_.begin_array(); }

  void integer(std::int64_t number) { next().integer(number); }
  void count(std::uint64_t number) { next().unsigned_integer(number); }
  void flag(bool set) { integer(set ? 1 : 0); }
  /// As its bits, since JSON cannot spell a sum that has overflowed.
  void real(double number) { integer(std::bit_cast<std::int64_t>(number)); }
  void instant(Instant time) { integer(unix_micros(time)); }
  void maybe_instant(std::optional<Instant> time) {
    flag(time.has_value());
    if (time) instant(*time);
  }
  void value(doc::Value any) { next().value(any); }
  /// Appends the number of items so far. An array that had lost an item might otherwise still read
  /// as some other valid state.
  void seal() { count(written_); }

  doc::Document finish() {
    out_.end();
    return out_.finish();
  }

 private:
  doc::Builder& next() {
    ++written_;
    return out_;
  }

  doc::Builder out_;
  std::size_t written_ = 0;
};

/// Reads what SavedWriter wrote, which may have been damaged since. After the first fault it is
/// `damaged` and gives only zeros and nulls, so callers can read on and check once at the end.
class SavedReader {
 public:
  /// Earlier than every watermark, and near enough for the calendar to reach.
  static constexpr Instant kLongAgo = from_unix_micros(-800'000'000'000'000'000);

  explicit SavedReader(doc::Value saved) : saved_{saved}, damaged_{!saved.is_array()} {}

  bool damaged() const { return damaged_; }
  void require(bool sound) { damaged_ = damaged_ || !sound; }
  std::size_t remaining() const { return damaged_ ? 0 : saved_.size() - next_; }

  doc::Value value() {
    require(remaining() > 0);
    return damaged_ ? doc::Value::null() : saved_.item(next_++);
  }
  std::int64_t integer(std::int64_t least = std::numeric_limits<std::int64_t>::min(),
                       std::int64_t most = std::numeric_limits<std::int64_t>::max()) {
    const doc::Value item = value();
    require(item.is(doc::Kind::Integer) && item.as_integer() >= least && item.as_integer() <= most);
    return damaged_ ? 0 : item.as_integer();
  }
  /// How many of something follow.
  std::size_t count() { return integer(0, static_cast<std::int64_t>(remaining())); }
  /// How many rows something has counted.
  std::uint64_t total() { return integer(0, std::int64_t{1} << 48); }
  bool flag() { return integer(0, 1) == 1; }
  double real() { return std::bit_cast<double>(integer()); }
  Instant instant() {
    return from_unix_micros(integer(unix_micros(kLongAgo), -unix_micros(kLongAgo)));
  }
  std::optional<Instant> maybe_instant() {
    return flag() ? std::optional{instant()} : std::nullopt;
  }
  void require_seal() {
    const auto read = static_cast<std::int64_t>(next_);
    require(integer() == read && remaining() == 0);
  }

 private:
  doc::Value saved_;
  std::size_t next_ = 0;
  bool damaged_;
};

}  // namespace flowsim::stream
