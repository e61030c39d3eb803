#pragma once

#include <memory>
#include <string>

#include "base/result.hpp"
#include "base/time.hpp"

namespace flowsim {

/// A time zone of the IANA database. Immutable and cheap to copy. A *wall time* is what its clocks
/// read, counted as if that were UTC.
class Zone {
 public:
  /// UTC.
  Zone() = default;
  /// By name, such as `Europe/Paris`: never a path, nor the machine's own zone. A failure has no
  /// location.
  static Result<Zone> named(const std::string& name);

  bool is_utc() const { return rules_ == nullptr; }
  Instant wall_at(Instant instant) const;
  /// When clocks first reach `wall`: the earlier pass of a repeated time, or the jump over a
  /// skipped one.
  Instant first_reaching(Instant wall) const;
  /// Whether every offset from UTC since 1970 has been a whole number of hours.
  bool keeps_whole_hours() const;

 private:
  struct Rules;
  /// Null for UTC.
  std::shared_ptr<const Rules> rules_;
};

}  // namespace flowsim
