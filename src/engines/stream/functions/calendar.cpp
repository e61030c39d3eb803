#include "engines/stream/functions/calendar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/stream/syntax/tree.hpp"

namespace flowsim::stream {
namespace {

namespace chrono = std::chrono;

int months_in(Interval::Unit unit) {
  ASSERT(unit >= Interval::Unit::Month);
  if (unit == Interval::Unit::Month) return 1;
  return unit == Interval::Unit::Quarter ? 3 : 12;
}

/// What one `%` code stands for.
Result<std::string> format_field(Instant wall, char code) {
  const auto day = chrono::floor<chrono::days>(wall);
  const chrono::year_month_day date{day};
  const chrono::hh_mm_ss time{wall - day};
  const auto two_digits = [](auto number) { return fmt::format("{:02}", number); };
  switch (code) {
    case 'Y': return fmt::format("{:04}", static_cast<int>(date.year()));
    case 'y': return two_digits(static_cast<int>(date.year()) % 100);
    case 'm': return two_digits(static_cast<unsigned>(date.month()));
    case 'd': return two_digits(static_cast<unsigned>(date.day()));
    case 'H': return two_digits(time.hours().count());
    case 'M':
    case 'i': return two_digits(time.minutes().count());
    case 'S': return two_digits(time.seconds().count());
    case 'j':
      return fmt::format("{:03}", (day - chrono::sys_days{date.year() / 1 / 1}).count() + 1);
    case 'w': return std::to_string(chrono::weekday{day}.c_encoding());
    case 'F': return format_wall_time(wall, "%Y-%m-%d");
    case 'D': return format_wall_time(wall, "%m/%d/%y");
    case 'T': return format_wall_time(wall, "%H:%M:%S");
    case 'R': return format_wall_time(wall, "%H:%M");
    case '%': return std::string{"%"};
    default: break;
  }
  return error("sql-error", {},
               is_letter(code) ? fmt::format("format_datetime has no `%{}`", code)
                               : "in a format, `%` comes before a letter or another `%`")
      .with_hint("it has %Y %y %m %d %H %M %i %S %j %w %F %D %T %R and %%");
}

}  // namespace

Result<Zone> zone_or_utc(const std::string& name) {
  return name.empty() ? Zone{} : Zone::named(name);
}

Result<Interval::Unit> read_unit(std::string_view name) {
  if (const auto unit = parse_unit_name(name)) return *unit;
  const auto brief = parse_interval(name == "m" ? "1M" : fmt::format("1{}", name));
  if (brief && brief->count == 1) return brief->unit;
  return error("sql-error", {}, fmt::format("`{}` is not a unit of time", abbreviate(name)));
}

Result<Interval::Unit> read_calendar_unit(std::string_view name) {
  const auto unit = parse_unit_name(name);
  if (unit && *unit >= Interval::Unit::Second) return *unit;
  return error("sql-error", {}, fmt::format("date_trunc cannot round to `{}`", abbreviate(name)))
      .with_hint("the unit comes first: second, minute, hour, day, week, month, quarter or year");
}

Result<Instant> within_calendar(Instant time) {
  if (time >= kFirstInstant && time <= kLastInstant) return time;
  return error("sql-error", {}, "this gives a time outside the years 0 to 9999");
}

Result<Instant> shift_by(Instant time, Interval interval) {
  if (const auto length = interval.fixed()) return within_calendar(time + *length);
  // Far enough to leave the calendar from anywhere in it, and near enough for `chrono::year`.
  constexpr std::int64_t kMostMonths = std::int64_t{12} * 10'001;
  const std::int64_t most = kMostMonths / months_in(interval.unit);
  const chrono::months months{std::clamp(interval.count, -most, most) * months_in(interval.unit)};
  const auto day = chrono::floor<chrono::days>(time);
  chrono::year_month_day date = chrono::year_month_day{day} + months;
  if (!date.ok()) date = date.year() / date.month() / chrono::last;
  return within_calendar(chrono::sys_days{date} + (time - day));
}

Instant wall_start_of(Interval::Unit unit, Instant wall, chrono::weekday first_day) {
  const auto day = chrono::floor<chrono::days>(wall);
  switch (unit) {
    case Interval::Unit::Second: return chrono::floor<chrono::seconds>(wall);
    case Interval::Unit::Minute: return chrono::floor<chrono::minutes>(wall);
    case Interval::Unit::Hour: return chrono::floor<chrono::hours>(wall);
    case Interval::Unit::Day: return day;
    case Interval::Unit::Week: return day - (chrono::weekday{day} - first_day);
    default: break;
  }
  const chrono::year_month_day date{day};
  const auto from_january = static_cast<int>(static_cast<unsigned>(date.month())) - 1;
  return chrono::sys_days{date.year() / (from_january - from_january % months_in(unit) + 1) / 1};
}

Result<std::string> format_wall_time(Instant wall, std::string_view format) {
  std::string text;
  for (std::size_t i = 0; i < format.size(); ++i) {
    if (format[i] == '%') {
      ++i;
      text += TRY(format_field(wall, i < format.size() ? format[i] : '\0'));
    } else {
      text += format[i];
    }
  }
  return text;
}

}  // namespace flowsim::stream
