#include "sim/scheduler/clock.hpp"

#include <fmt/core.h>

namespace flowsim::sim {

Status Clock::check_target(Instant target) const {
  if (!state_.start_was_set) {
    return error("clock-not-started", {},
                 fmt::format("the clock has been running from 1970, and a jump to {} would expire "
                             "everything",
                             format_instant(target)))
        .with_hint(
            "set the start first, with an `at` before any document or `advance`; outside a test, "
            "--start does it too");
  }
  if (target >= now()) return {};
  return error("clock-backwards", {},
               fmt::format("{} is in the past: the clock is at {}", format_instant(target),
                           format_instant(now())))
      .with_hint("name a later instant");
}

Result<Instant> Clock::target_after(Duration by) const {
  if (now() + by <= kLastInstant) return now() + by;
  return error("clock-overflow", {}, "the clock would pass the end of the year 9999")
      .with_hint("use a shorter duration");
}

Diagnostic clock_never_moved(Location window) {
  return warning("clock-never-moved", std::move(window),
                 "this window goes by the clock, which never moved")
      .with_hint("pass --time-field, or give the window a time column");
}

}  // namespace flowsim::sim
