#include "jobs/workload/cron.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace flowsim::workload {
namespace {

using CronValues = std::bitset<60>;

struct CronField {
  std::string_view label;
  int least;
  int most;
  /// The names of the values from `least` up, with spaces between. Empty if they have none.
  std::string_view names;
};

constexpr CronField kMinuteField{"minute", 0, 59, ""};
constexpr CronField kHourField{"hour", 0, 23, ""};
constexpr CronField kDayField{"day of the month", 1, 31, ""};
constexpr CronField kMonthField{"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"};
constexpr CronField kWeekdayField{"day of the week", 0, 7, "sun mon tue wed thu fri sat sun"};

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kCronNicknames{{
    {"@hourly", "0 * * * *"},
    {"@daily", "0 0 * * *"},
    {"@midnight", "0 0 * * *"},
    {"@weekly", "0 0 * * 0"},
    {"@monthly", "0 0 1 * *"},
    {"@yearly", "0 0 1 1 *"},
    {"@annually", "0 0 1 1 *"},
}};

/// A larger change of the clocks is not daylight saving, and cron simply adopts it.
constexpr Duration kLargestSeasonalChange = std::chrono::hours{3};

template <typename... Arguments>
Diagnostic bad_cron(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return error("bad-cron", {},
               printable_line(fmt::format(format, std::forward<Arguments>(arguments)...)));
}

/// A number or a name. Sunday is both 0 and 7, so a name takes the first of its values that is not
/// below `from`: `sun-tue` is 0-2, and `fri-sun` is 5-7.
Result<int> parse_cron_value(std::string_view text, const CronField& field, int from) {
  const auto number = parse_number<int>(text);
  if (number && *number >= field.least && *number <= field.most) return *number;
  std::optional<int> named;
  int value = field.least;
  for (const std::string_view name : split(field.names, ' ')) {
    if (!name.empty() && equal_ignoring_case(name, text) && named.value_or(-1) < from)
      named = value;
    ++value;
  }
  if (named) return *named;
  return bad_cron("`{}` is not a valid {}", abbreviate(text), field.label)
      .with_hint(fmt::format("use a number from {} to {}{}{}", field.least, field.most,
                             field.names.empty() ? "" : ", or a name such as ",
                             field.names.substr(0, 3)));
}

Result<int> parse_cron_step(std::string_view text, const CronField& field) {
  const int most = field.most - field.least + 1;
  const auto step = parse_number<int>(text);
  if (step && *step >= 1 && *step <= most) return *step;
  return bad_cron("`{}` is not a valid step for the {}", abbreviate(text), field.label)
      .with_hint(
          fmt::format("use a number from 1 to {}, or an Interval policy for other periods", most));
}

/// `*`, `a` or `a-b`, with or without `/step`. `a/step` runs to the end of the field.
Result<CronValues> parse_cron_range(std::string_view text, const CronField& field) {
  constexpr std::size_t kNone = std::string_view::npos;
  const std::size_t slash = text.find('/');
  const int step = slash == kNone ? 1 : TRY(parse_cron_step(text.substr(slash + 1), field));
  const std::string_view range = text.substr(0, slash);
  int first = field.least;
  int last = field.most;
  if (range != "*") {
    const std::size_t dash = range.find('-', 1);
    first = TRY(parse_cron_value(range.substr(0, dash), field, field.least));
    if (dash != kNone) last = TRY(parse_cron_value(range.substr(dash + 1), field, first));
    if (dash == kNone && slash == kNone) last = first;
  }
  if (last < first) {
    return bad_cron("the range `{}` runs backwards", abbreviate(range))
        .with_hint(fmt::format("to wrap around, list two ranges: {}-{},{}-{}", first, field.most,
                               field.least, last));
  }
  CronValues values;
  for (int value = first; value <= last; value += step) values.set(value);
  return values;
}

Result<CronValues> parse_cron_field(std::string_view text, const CronField& field) {
  CronValues values;
  for (const std::string_view range : split(text, ','))
    values |= TRY(parse_cron_range(range, field));
  return values;
}

Result<std::string_view> expand_nickname(std::string_view expression) {
  if (!expression.starts_with('@')) return expression;
  for (const auto& [nickname, meaning] : kCronNicknames) {
    if (equal_ignoring_case(nickname, expression)) return meaning;
  }
  return bad_cron("`{}` is not a schedule", abbreviate(expression))
      .with_hint("use @hourly, @daily, @weekly, @monthly, @yearly, or five fields");
}

Result<std::vector<std::string_view>> split_cron_fields(std::string_view expression) {
  std::vector<std::string_view> fields;
  for (std::string_view rest = TRY(expand_nickname(trim(expression))); !rest.empty();) {
    const std::size_t size = std::find_if(rest.begin(), rest.end(), is_space) - rest.begin();
    fields.push_back(rest.substr(0, size));
    rest = trim(rest.substr(size));
  }
  if (fields.size() == 5) return fields;
  return bad_cron("a cron expression has 5 fields, and this has {}", fields.size())
      .with_hint("give the minute, hour, day of the month, month and day of the week: `0 6 * * *`");
}

Duration offset_at(const Zone& zone, Instant instant) { return zone.wall_at(instant) - instant; }

/// The first instant in (after, limit] whose offset is not `offset`. No zone has changed its clocks
/// and changed them back within a day.
std::optional<Instant> next_clock_change(const Zone& zone, Duration offset, Instant after,
                                         Instant limit) {
  while (after < limit) {
    Instant probe = std::min<Instant>(after + std::chrono::days{1}, limit);
    if (offset_at(zone, probe) == offset) {
      after = probe;
      continue;
    }
    // The change lies between the two, so bisect.
    while (probe - after > Duration{1}) {
      const Instant middle = after + (probe - after) / 2;
      if (offset_at(zone, middle) == offset) {
        after = middle;
      } else {
        probe = middle;
      }
    }
    return probe;
  }
  return std::nullopt;
}

bool is_seasonal(Duration change) {
  return change > Duration{} && change <= kLargestSeasonalChange;
}

}  // namespace

Result<Cron> Cron::parse(std::string_view expression) {
  const auto fields = TRY(split_cron_fields(expression));
  Cron cron;
  cron.minutes_ = TRY(parse_cron_field(fields[0], kMinuteField));
  cron.hours_ = TRY(parse_cron_field(fields[1], kHourField));
  cron.days_ = TRY(parse_cron_field(fields[2], kDayField));
  cron.months_ = TRY(parse_cron_field(fields[3], kMonthField));
  cron.weekdays_ = TRY(parse_cron_field(fields[4], kWeekdayField));
  if (cron.weekdays_[7]) cron.weekdays_.set(0);
  cron.is_fixed_time_ = !fields[0].starts_with('*') && !fields[1].starts_with('*');
  cron.needs_both_days_ = fields[2].starts_with('*') || fields[4].starts_with('*');
  if (cron.matches_some_day()) return cron;
  return bad_cron("`{}` never fires", abbreviate(trim(expression)))
      .with_hint("none of its months has such a day; the day is the third field, before the month");
}

bool Cron::matches(std::chrono::sys_days day) const {
  const std::chrono::year_month_day date{day};
  const bool by_date = days_[static_cast<unsigned>(date.day())];
  const bool by_weekday = weekdays_[std::chrono::weekday{day}.c_encoding()];
  return months_[static_cast<unsigned>(date.month())] &&
         (needs_both_days_ ? by_date && by_weekday : by_date || by_weekday);
}

bool Cron::matches_some_day() const {
  // In 28 years every date falls on every day of the week.
  const std::chrono::sys_days end{std::chrono::days{28 * 366}};
  for (std::chrono::sys_days day{}; day < end; day += std::chrono::days{1}) {
    if (matches(day)) return true;
  }
  return false;
}

Instant Cron::next_wall_time(Instant after) const {
  auto time = std::chrono::floor<std::chrono::minutes>(after) + std::chrono::minutes{1};
  // This ends, because `parse` refuses an expression that no day matches.
  while (true) {
    const auto day = std::chrono::floor<std::chrono::days>(time);
    if (matches(day)) {
      for (auto minute = (time - day).count(); minute / 60 < 24; ++minute) {
        if (hours_[minute / 60] && minutes_[minute % 60]) return day + std::chrono::minutes{minute};
      }
    }
    time = day + std::chrono::days{1};
  }
}

std::optional<Instant> Cron::next(const Zone& zone, Instant after, Instant limit) const {
  Duration offset = offset_at(zone, after);
  while (after < limit) {
    // Suppose that the offset stays as it is. If the clocks change first, try again from there.
    const Instant wall = next_wall_time(after + offset);
    const Instant due = wall - offset;
    if (const auto change = next_clock_change(zone, offset, after, std::min(due, limit))) {
      const Duration jump = offset_at(zone, *change) - offset;
      const bool is_jumped_over = is_seasonal(jump) && due < *change + jump;
      if (is_fixed_time_ && is_jumped_over) return change;
      offset += jump;
      after = *change - Duration{1};
      continue;
    }
    // When the clocks go back, a fixed time comes round twice, and fires only the first time.
    const bool is_repeat = is_fixed_time_ && is_seasonal(due - zone.first_reaching(wall));
    if (due <= limit && !is_repeat) return due;
    after = due;
  }
  return std::nullopt;
}

}  // namespace flowsim::workload
