#include "engines/stream/window/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/assert.hpp"

namespace flowsim::stream {
namespace {

using TimeUnit = Interval::Unit;

constexpr Duration kOneDay = std::chrono::days{1};
constexpr Duration kLongestInterval = std::chrono::years{10'000};
constexpr Duration kLongestWindow = std::chrono::years{1'000};
constexpr std::int64_t kMostWindowsOfRow = 10'000'000;
/// 1970 began on a Thursday.
constexpr std::int64_t kFirstMonday = 4 * kOneDay.count();

bool counts_months(TimeUnit unit) { return unit >= TimeUnit::Month; }

/// In months from a month up, and below that in microseconds.
std::int64_t length_of(TimeUnit unit) {
  constexpr std::array<std::int64_t, 11> kLengths{
      1, 1, 1'000, 1'000'000, 60'000'000, 3'600'000'000, 86'400'000'000, 604'800'000'000, 1, 3, 12};
  return kLengths[static_cast<std::size_t>(unit)];
}

/// The greatest `origin + n * step` that is not above `number`. Unlike `/`, it rounds down before
/// the origin too.
std::int64_t round_down_to(std::int64_t step, std::int64_t number, std::int64_t origin = 0) {
  ASSERT(step > 0);
  const std::int64_t rest = (number - origin) % step;
  return number - (rest < 0 ? rest + step : rest);
}

/// Counted from January of the year 0.
std::int64_t month_number(Instant time) {
  const std::chrono::year_month_day date{std::chrono::floor<std::chrono::days>(time)};
  return std::int64_t{static_cast<int>(date.year())} * 12 + static_cast<unsigned>(date.month()) - 1;
}

Instant start_of_month(std::int64_t number) {
  const std::int64_t january = round_down_to(12, number);
  return std::chrono::sys_days{std::chrono::year{static_cast<int>(january / 12)} /
                               static_cast<int>(number - january + 1) / 1};
}

Diagnostic bad_grid(std::string message, std::string hint) {
  return error("bad-window", {}, std::move(message)).with_hint(std::move(hint));
}

/// The interval in months or microseconds, as `length_of` counts. `role` is "size" or "slide".
Result<std::int64_t> checked_length(Interval interval, std::string_view role) {
  if (interval.count <= 0) {
    return bad_grid(fmt::format("a window's {} must be more than zero", role),
                    "write an interval such as `5m`");
  }
  if (interval.unit == TimeUnit::Nanosecond) {
    if (interval.count % 1000 == 0) return interval.count / 1000;
    return bad_grid(fmt::format("a window's {} must be a whole number of microseconds", role),
                    "times are kept to the microsecond");
  }
  const std::int64_t longest = counts_months(interval.unit) ? 12'000 : kLongestWindow.count();
  if (interval.count > longest / length_of(interval.unit)) {
    return bad_grid(fmt::format("a window's {} may be 1,000 years at most", role),
                    "to aggregate all of the input, leave the window out");
  }
  return interval.count * length_of(interval.unit);
}

}  // namespace

std::optional<Duration> Interval::fixed() const {
  if (counts_months(unit)) return std::nullopt;
  if (unit == Unit::Nanosecond) return Duration{count / 1000};
  const std::int64_t most = kLongestInterval.count() / length_of(unit);
  return Duration{std::clamp(count, -most, most) * length_of(unit)};
}

Result<Grid> Grid::make(Interval slide, Interval size, const std::string& zone) {
  Grid grid;
  grid.size_ = TRY(checked_length(size, "size"));
  grid.slide_ = TRY(checked_length(slide, "slide"));
  if (counts_months(slide.unit) != counts_months(size.unit)) {
    return bad_grid("a hop cannot mix months, quarters or years with units of a fixed length",
                    "write both in days, or both in months; `m` is a minute and `M` a month");
  }
  if (grid.slide_ > grid.size_) {
    return bad_grid("a hop's slide is longer than its size",
                    "the slide comes first, as in `hop(stream, 1m, 5m)`");
  }
  if (grid.size_ / grid.slide_ > kMostWindowsOfRow) {
    return bad_grid("this hop would put each row in more than 10,000,000 windows",
                    "use a longer slide");
  }
  if (!zone.empty()) grid.zone_ = TRY(Zone::named(zone));
  grid.align(std::min(slide.unit, size.unit));
  return grid;
}

/// `unit` is the finer of the slide's and the size's. Any case not named here counts from the
/// epoch.
void Grid::align(Interval::Unit unit) {
  if (counts_months(unit)) {
    alignment_ = Alignment::Months;
    origin_ = unit == TimeUnit::Year ? 0 : 1900 * 12;
  } else if (unit >= TimeUnit::Day) {
    alignment_ = Alignment::Days;
    origin_ = unit == TimeUnit::Week ? kFirstMonday : 0;
  } else if (unit == TimeUnit::Hour && slide_ > length_of(unit)) {
    alignment_ = Alignment::HourOfDay;
  } else if (unit == TimeUnit::Hour ||
             (unit == TimeUnit::Second && slide_ % length_of(TimeUnit::Minute) != 0)) {
    alignment_ = zone_.keeps_whole_hours() ? Alignment::Epoch : Alignment::Midnight;
  }
}

Instant Grid::wall_start(Instant wall) const {
  if (alignment_ == Alignment::Months) {
    return start_of_month(round_down_to(slide_, month_number(wall), origin_));
  }
  const std::int64_t micros = unix_micros(wall);
  const bool daily = alignment_ == Alignment::HourOfDay;
  const std::int64_t origin = daily ? round_down_to(kOneDay.count(), micros) : origin_;
  return from_unix_micros(round_down_to(slide_, micros, origin));
}

Instant Grid::wall_after(Instant wall, std::int64_t steps) const {
  if (alignment_ == Alignment::Months) return start_of_month(month_number(wall) + steps);
  return wall + Duration{steps};
}

/// `latest_window`, for the alignments that follow the wall clock.
Window Grid::wall_window(Instant time) const {
  Instant wall = wall_start(zone_.wall_at(time));
  const std::int64_t step =
      alignment_ == Alignment::HourOfDay ? std::min(slide_, kOneDay.count()) : slide_;
  // Clocks that were put back may already have passed a later start.
  for (;;) {
    const Instant next_wall = wall_start(wall_after(wall, step));
    const Instant next = zone_.first_reaching(next_wall);
    if (next > time) {
      const Instant start = zone_.first_reaching(wall);
      const Instant end = alignment_ == Alignment::HourOfDay
                              ? start + Duration{size_}
                              : zone_.first_reaching(wall_after(wall, size_));
      return {.start = start, .end = end, .next = next};
    }
    wall = next_wall;
  }
}

Bounds Grid::local_day(Instant time) const {
  Instant midnight = std::chrono::floor<std::chrono::days>(zone_.wall_at(time));
  while (zone_.first_reaching(midnight + kOneDay) <= time) midnight += kOneDay;
  return {zone_.first_reaching(midnight), zone_.first_reaching(midnight + kOneDay)};
}

Window Grid::latest_window(Instant time) const {
  Window window;
  if (alignment_ == Alignment::Epoch || alignment_ == Alignment::Midnight) {
    const Bounds day =
        alignment_ == Alignment::Epoch ? Bounds{{}, Instant::max()} : local_day(time);
    const Instant start =
        from_unix_micros(round_down_to(slide_, unix_micros(time), unix_micros(day.start)));
    window = {.start = start,
              .end = start + Duration{size_},
              .next = std::min(start + Duration{slide_}, day.end)};
  } else {
    window = wall_window(time);
  }
  // The hour that clocks repeat would otherwise be in no window.
  window.end = std::max(window.end, window.next);
  window.limit = slide_ == size_ ? window.next : window.end;
  return window;
}

Window Grid::earliest_window(Instant time) const {
  if (slide_ == size_) return latest_window(time);
  // Guess one size back, which changes of the clocks can put off by a few windows. Then step back
  // to a window that has ended, and forward to the first that has not.
  Window window = latest_window(wall_after(time, -size_));
  while (window.end > time) window = latest_window(window.start - Duration{1});
  while (window.end <= time) window = latest_window(window.next);
  return window;
}

Bounds Grid::earliest_holding(Instant time) const {
  const Window window = earliest_window(time);
  return {window.start, window.end};
}

std::optional<Window> Grid::earliest_open(Instant time, Instant watermark) const {
  // A tumble has one candidate. A hop's first window to end after both times is the first that
  // holds the later of them.
  const Window window = earliest_window(slide_ == size_ ? time : std::max(time, watermark));
  if (window.start > time || window.end <= watermark) return std::nullopt;
  return window;
}

Bounds Grid::pane_of(Instant time) const {
  const Window latest = latest_window(time);
  if (slide_ == size_) return {latest.start, latest.next};
  // A pane runs from the last start or end of any window to the next.
  const Window earliest = earliest_window(time);
  const Window ended = latest_window(earliest.start - Duration{1});
  return {std::max(latest.start, ended.end), std::min(latest.next, earliest.end)};
}

std::optional<Grid::Spacing> Grid::even_spacing() const {
  const bool is_even_in_utc = alignment_ == Alignment::Days ||
                              (alignment_ == Alignment::HourOfDay && kOneDay.count() % slide_ == 0);
  if (alignment_ != Alignment::Epoch && !(is_in_utc() && is_even_in_utc)) return std::nullopt;
  return Spacing{from_unix_micros(origin_), Duration{slide_}, Duration{size_}};
}

std::int64_t boundaries_crossed(Interval::Unit unit, Instant from, Instant to) {
  if (unit == TimeUnit::Nanosecond) {
    constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max() / 1000;
    return std::clamp((to - from).count(), -kMost, kMost) * 1000;
  }
  const std::int64_t step = length_of(unit);
  const auto last_boundary = [&](Instant time) {
    if (counts_months(unit)) return round_down_to(step, month_number(time));
    return round_down_to(step, unix_micros(time), unit == TimeUnit::Week ? kFirstMonday : 0);
  };
  return (last_boundary(to) - last_boundary(from)) / step;
}

}  // namespace flowsim::stream
