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
  /// The first minute after `after` that it matches. Both are readings of a local clock.
  Instant next_wall_time(Instant after) const;

  /// A bit for each value that the field allows.
  std::bitset<60> minutes_;
  std::bitset<60> hours_;
  std::bitset<60> days_;
  std::bitset<60> months_;
  /// Sunday is 0.
  std::bitset<60> weekdays_;
  /// In cron, `0 0 13 * fri` fires on every 13th and on every Friday. Only when one of the two day
  /// fields starts with `*` must a day match both.
  bool needs_both_days_ = false;
  /// Neither the minute nor the hour starts with `*`.
  bool is_fixed_time_ = false;
};

}  // namespace flowsim::workload
