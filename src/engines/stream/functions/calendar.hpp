#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"
#include "base/time.hpp"
#include "base/zone.hpp"
#include "engines/stream/window/grid.hpp"

/// The arithmetic behind the functions of time. A *wall* time is a reading of a zone's clocks, held
/// in an Instant as if it were UTC. No failure here has a location.
namespace flowsim::stream {

/// An empty name is UTC.
Result<Zone> zone_or_utc(const std::string& name);
/// `second`, `HOURS` or `s`. As in Proton, `m` is a month here, though a minute in an interval.
Result<Interval::Unit> read_unit(std::string_view name);
/// One that a time can be rounded down to: a second or longer.
Result<Interval::Unit> read_calendar_unit(std::string_view name);

/// Months, quarters and years follow the calendar in UTC, and stop at a month's last day. Fails if
/// the result is outside the years 0 to 9999.
Result<Instant> shift_by(Instant time, Interval interval);

/// The wall time at which the `unit` that holds `wall` began. Weeks start on `first_day`.
Instant wall_start_of(Interval::Unit unit, Instant wall, std::chrono::weekday first_day);

/// `format` with its `%` codes filled in.
Result<std::string> format_wall_time(Instant wall, std::string_view format);

/// `time`, unless it is outside the years that can be written.
Result<Instant> within_calendar(Instant time);

}  // namespace flowsim::stream
