#pragma once

#include <bitset>
#include <chrono>
#include <optional>
#include <string_view>

#include "base/result.hpp"
#include "base/time.hpp"
#include "base/zone.hpp"

namespace flowsim::workload {

/// A five-field Vixie cron expression.
class Cron {
 public:
  /// Refuses one that no date matches. A failure has no location.
  static Result<Cron> parse(std::string_view expression);

  /// The first time that it fires in `zone`, later than `after` and no later than `limit`.
  ///
  /// When clocks change by up to three hours, a fixed time of day fires at the jump over it, or in
  /// the first of its two passes. A wildcard hour or minute follows the clock, as does any
  /// expression across a larger change.
  std::optional<Instant> next(const Zone& zone, Instant after, Instant limit) const;

 private:
  bool matches(std::chrono::sys_days day) const;
  bool matches_some_day() const;
  Instant next_wall_time(Instant after) const;

  std::bitset<60> minutes_;
  std::bitset<60> hours_;
  std::bitset<60> days_;
  std::bitset<60> months_;
  /// Sunday is 0.
  std::bitset<60> weekdays_;
  /// Whether a day has to match both of its fields, and not just either.
  bool needs_both_days_ = false;
  bool is_fixed_time_ = false;
};

}  // namespace flowsim::workload
