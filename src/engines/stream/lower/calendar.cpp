#include "engines/stream/lower/calendar.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/stream/lower/layout.hpp"

namespace flowsim::stream::lower {
namespace {

constexpr Instant new_year(int year) {
  return std::chrono::sys_days{std::chrono::year{year} / 1 / 1};
}

constexpr Instant kCalendarStart = new_year(1970);
constexpr Instant kCalendarEnd = new_year(2100);
/// Many a zone once moved its clocks by an odd amount. That is no reason to refuse it today.
constexpr Instant kRecentPast = new_year(2020);

/// The window to look at after `window`. Those of an hour or less are too many to visit, but they
/// can fall out of step only at a midnight, so it is enough to look twice a day.
Window next_to_check(const Grid& grid, const Window& window) {
  const Duration step = window.end - window.start;
  if (step <= std::chrono::hours{1}) {
    const Instant ahead = window.start + std::chrono::hours{12} / step * step;
    const Window later = grid.latest_window(ahead);
    if (later.start == ahead) return later;
  }
  return grid.latest_window(window.next);
}

}  // namespace

Result<Calendar> Calendar::of(const Grid& grid) {
  ASSERT(grid.is_tumble());
  Calendar calendar;
  for (Window window = grid.latest_window(kCalendarStart); window.start < kCalendarEnd;
       window = next_to_check(grid, window)) {
    if (window.end != window.next && window.end > kRecentPast) {
      return error("cannot-compile", {},
                   fmt::format("these windows overlap: one ends at {}, and the next starts at {}",
                               format_instant(window.end), format_instant(window.next)))
          .with_hint(
              "windows of hours start again at midnight, and keep their length when the clocks "
              "change; write the size in minutes or in days");
    }
    const Duration step = window.end - window.start;
    if (window.end != window.next) {
      calendar.runs.clear();
    } else if (calendar.runs.empty() || calendar.runs.back().step != step) {
      calendar.runs.push_back({window.start, step});
    }
    calendar.until = window.end;
  }
  ASSERT(!calendar.runs.empty());
  return calendar;
}

Duration Calendar::longest_step() const { return std::ranges::max(runs, {}, &Run::step).step; }

std::string Calendar::migration() const {
  std::vector<std::string> rows;
  rows.reserve(runs.size());
  for (const auto& [since, step] : runs) {
    ASSERT(step % std::chrono::seconds{1} == Duration{0});
    rows.push_back(
        fmt::format("('{}', {}),", format_instant(since), step / std::chrono::seconds{1}));
  }
  return fill(R"(
-- Where the windows lie, since SQLite knows no time zones and months differ in length. From each
-- `since`, windows of `step` follow one another until the next row. Both are in microseconds.
--
-- A time outside the table stops the derivation, and is never put in a wrong window. If the
-- zone's rules change, add a migration that replaces the rows to come.
CREATE TABLE calendar (since INTEGER PRIMARY KEY, step INTEGER);

WITH runs (since, seconds) AS (VALUES
  ${rows}
  ('${until}', NULL)
)
INSERT INTO calendar SELECT unixepoch(since) * 1000000, seconds * 1000000 FROM runs;
)",
              {{"rows", join(rows, "\n")}, {"until", format_instant(until)}});
}

}  // namespace flowsim::stream::lower
