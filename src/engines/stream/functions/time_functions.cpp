// The functions of instants and dates.

#include <fmt/core.h>

#include <chrono>
#include <string>

#include "base/text.hpp"
#include "data/doc/stamp.hpp"
#include "data/sql/global.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "engines/stream/functions/calendar.hpp"
#include "engines/stream/functions/invocation.hpp"
#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {
namespace {

/// UTC if the call ends before `i`.
Result<Zone> zone_argument(const Invocation& call, std::size_t i) {
  if (i >= call.size()) return Zone{};
  return call.cached<Zone>(i, [&] { return zone_or_utc(std::string{call.text(i)}); });
}

/// The first argument. If it is written without an offset, it is in the zone at `i`.
Result<Instant> instant_in_zone(const Invocation& call, std::size_t i) {
  if (i < call.size() && call.value(0).is_string()) {
    if (const auto zoned = parse_instant_in(TRY(zone_argument(call, i)), call.text(0)))
      return *zoned;
  }
  return call.instant(0);
}

Result<Interval> interval_argument(const Invocation& call, std::size_t i) {
  if (const auto interval = parse_interval(call.text(i))) return *interval;
  return error("sql-error", {}, fmt::format("`{}` is not an interval", abbreviate(call.text(i))));
}

Status give_instant(const Invocation& call, Instant time) {
  call.give_text(format_bound(time));
  return {};
}

Status give_date(const Invocation& call, Instant wall) {
  call.give_text(TRY(format_wall_time(TRY(within_calendar(wall)), "%F")));
  return {};
}

Status clock_now(const Invocation& call) { return give_instant(call, sql::thread_clock()); }

Status to_datetime(const Invocation& call) { return give_instant(call, TRY(call.instant(0))); }

Status to_date(const Invocation& call) {
  const Zone zone = TRY(zone_argument(call, 1));
  return give_date(call, zone.wall_at(TRY(call.instant(0))));
}

/// Rounds down the time at `i`, in the zone that may follow it.
Status give_start_of(const Invocation& call, std::size_t i, Interval::Unit unit,
                     std::chrono::weekday first_day) {
  const Instant time = TRY(call.instant(i));
  const Zone zone = TRY(zone_argument(call, i + 1));
  const Instant wall = zone.wall_at(time);
  const Instant start = wall_start_of(unit, wall, first_day);
  if (unit > Interval::Unit::Day) return give_date(call, start);
  // When clocks go back, an hour comes twice and each pass has its own start. A day has only one.
  const Instant began =
      unit == Interval::Unit::Day ? zone.first_reaching(start) : time - (wall - start);
  return give_instant(call, TRY(within_calendar(began)));
}

template <Interval::Unit Unit>
Status to_start_of(const Invocation& call) {
  return give_start_of(call, 0, Unit, std::chrono::Sunday);
}

Status date_trunc(const Invocation& call) {
  const auto unit =
      TRY(call.cached<Interval::Unit>(0, [&] { return read_calendar_unit(call.text(0)); }));
  return give_start_of(call, 1, unit, std::chrono::Monday);
}

Status date_diff(const Invocation& call) {
  const auto unit = TRY(call.cached<Interval::Unit>(0, [&] { return read_unit(call.text(0)); }));
  const Instant from = TRY(call.instant(1));
  call.give_integer(boundaries_crossed(unit, from, TRY(call.instant(2))));
  return {};
}

Status format_datetime(const Invocation& call) {
  const Zone zone = TRY(zone_argument(call, 2));
  const Instant wall = TRY(within_calendar(zone.wall_at(TRY(call.instant(0)))));
  call.give_text(TRY(format_wall_time(wall, call.text(1))));
  return {};
}

template <int Sign>
Status add_interval(const Invocation& call) {
  Interval interval = TRY(interval_argument(call, 1));
  interval.count *= Sign;
  return give_instant(call, TRY(shift_by(TRY(instant_in_zone(call, 2)), interval)));
}

Status micros_of(const Invocation& call) {
  call.give_integer(unix_micros(TRY(instant_in_zone(call, 1))));
  return {};
}

/// All but the first argument are literals, so one grid serves every row.
template <std::size_t Intervals, Instant Bounds::*Bound>
Status window_bound(const Invocation& call) {
  const Grid grid = TRY(call.cached<Grid>(1, [&]() -> Result<Grid> {
    const Interval slide = TRY(interval_argument(call, 1));
    const Interval size = TRY(interval_argument(call, Intervals));
    const std::string zone{call.size() > Intervals + 1 ? call.text(Intervals + 1) : ""};
    return Grid::make(slide, size, zone);
  }));
  return give_instant(call, grid.earliest_holding(TRY(call.instant(0))).*Bound);
}

bool is_numeric(doc::Value value) {
  return value.is_number() || parse_number<double>(value.as_string()).has_value();
}

Status time_as_number(const Invocation& call) {
  if (!is_numeric(call.value(0))) {
    return error("sql-error", {},
                 fmt::format("`{}` is a time, and cannot be read as a number; add an interval to "
                             "it, or use date_diff or unixepoch",
                             abbreviate(call.text(0))));
  }
  call.give(call.value(0));
  return {};
}

/// What is no instant stays as it is.
Status time_as_bound(const Invocation& call) {
  if (const auto time = doc::to_instant(call.value(0))) return give_instant(call, *time);
  call.give(call.value(0));
  return {};
}

Status time_as_text(const Invocation& call) {
  if (!is_numeric(call.value(0))) return time_as_bound(call);
  call.give(call.value(0));
  return {};
}

}  // namespace

void list_time_functions(AddScalar add) {
  using Unit = Interval::Unit;
  add("now", clock_now);
  add("to_datetime", to_datetime);
  add("to_date", to_date);
  add("to_start_of_second", to_start_of<Unit::Second>);
  add("to_start_of_minute", to_start_of<Unit::Minute>);
  add("to_start_of_hour", to_start_of<Unit::Hour>);
  add("to_start_of_day", to_start_of<Unit::Day>);
  add("to_start_of_week", to_start_of<Unit::Week>);
  add("to_start_of_month", to_start_of<Unit::Month>);
  add("to_start_of_quarter", to_start_of<Unit::Quarter>);
  add("to_start_of_year", to_start_of<Unit::Year>);
  add("date_trunc", date_trunc);
  add("date_diff", date_diff);
  add("format_datetime", format_datetime);
  add("add_interval", add_interval<1>);
  add("subtract_interval", add_interval<-1>);
  add("time_as_number", time_as_number);
  add("time_as_text", time_as_text);
  add("time_as_bound", time_as_bound);
  add("unix_micros", micros_of);
  add("tumble_start", window_bound<1, &Bounds::start>);
  add("tumble_end", window_bound<1, &Bounds::end>);
  add("hop_start", window_bound<2, &Bounds::start>);
  add("hop_end", window_bound<2, &Bounds::end>);
}

}  // namespace flowsim::stream
