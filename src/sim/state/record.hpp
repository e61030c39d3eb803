#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "base/time.hpp"
#include "data/doc/value.hpp"

namespace flowsim::sim {

/// Reads the members of saved JSON. A member that is missing or wrong reads as a harmless value,
/// and the first such fault is remembered. So a caller reads a whole record, and then checks
/// `fault` once.
class RecordReader {
 public:
  static constexpr std::uint64_t kMostCount = std::numeric_limits<std::int64_t>::max();

  /// Empty while all is well.
  const std::string& fault() const { return fault_; }

  /// Records a fault in the member `name` unless `holds`, which it returns.
  bool require(bool holds, std::string_view name) {
    if (!holds && fault_.empty()) fault_ = "`" + std::string{name} + "` is missing or wrong";
    return holds;
  }

  /// Absent unless it is of that kind.
  doc::Value member(doc::Value record, std::string_view name, doc::Kind kind) {
    const doc::Value value = record.find(name);
    return require(value.is(kind), name) ? value : doc::Value{};
  }

  bool flag(doc::Value record, std::string_view name) {
    const doc::Value value = member(record, name, doc::Kind::Boolean);
    return value && value.as_boolean();
  }

  std::string_view text(doc::Value record, std::string_view name) {
    const doc::Value value = member(record, name, doc::Kind::String);
    return value ? value.as_string() : "";
  }

  std::uint64_t count(doc::Value record, std::string_view name, std::uint64_t most = kMostCount) {
    return static_cast<std::uint64_t>(between(record, name, 0, static_cast<std::int64_t>(most)));
  }

  /// In Unix microseconds.
  Instant instant(doc::Value record, std::string_view name, Instant latest = kLastInstant) {
    return from_unix_micros(between(record, name, unix_micros(kFirstInstant), unix_micros(latest)));
  }

  /// Documents published at one instant are stamped a microsecond apart, so a stamp may be a little
  /// later than the last instant that the clock can reach.
  Instant stamp(doc::Value record, std::string_view name) {
    return instant(record, name, kLastInstant + std::chrono::days{365});
  }

 private:
  std::int64_t between(doc::Value record, std::string_view name, std::int64_t least,
                       std::int64_t most) {
    const doc::Value value = member(record, name, doc::Kind::Integer);
    const bool fits = value && value.as_integer() >= least && value.as_integer() <= most;
    return require(fits, name) ? value.as_integer() : least;
  }

  std::string fault_;
};

}  // namespace flowsim::sim
