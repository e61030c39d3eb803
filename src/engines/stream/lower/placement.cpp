#include "engines/stream/lower/placement.hpp"

#include <fmt/core.h>

#include <numeric>

#include "base/assert.hpp"
#include "engines/stream/lower/layout.hpp"
#include "engines/stream/lower/scalar.hpp"

namespace flowsim::stream::lower {
namespace {

/// Each is a write to the state for every row.
constexpr std::int64_t kMostWindowsOfOneRow = 1000;

Status check_hop(const Grid& grid) {
  const auto spacing = grid.even_spacing();
  if (!grid.is_in_utc()) {
    return error("cannot-compile", {}, "a hop with a time zone has no translation")
        .with_hint("leave the zone out, or use a tumble");
  }
  if (!spacing) {
    return error("cannot-compile", {}, "the windows of this hop do not start at even intervals")
        .with_hint("write its slide and its size in days or in minutes, or use a tumble");
  }
  const std::int64_t windows = (spacing->size + spacing->slide - Duration{1}) / spacing->slide;
  if (windows <= kMostWindowsOfOneRow) return {};
  return error("cannot-compile", {},
               fmt::format("this hop would write each row to {} windows, and the most is {}",
                           windows, kMostWindowsOfOneRow))
      .with_hint("use a longer slide");
}

std::string with_micros(Duration length) {
  return fmt::format("{} ({})", spell_duration(length), length.count());
}

std::string from_calendar(std::string_view time, std::string_view beyond_start) {
  return fill(R"(
(SELECT since + (${time} - since) / step * step${beyond}
 FROM calendar WHERE since <= ${time} ORDER BY since DESC LIMIT 1))",
              {{"time", time}, {"beyond", beyond_start}});
}

}  // namespace

Result<Placement> Placement::of(const WindowSpec& spec) {
  Placement placement;
  if (!spec.grid) {
    if (spec.cap) {
      return error("cannot-compile", {}, "a session with a cap has no translation")
          .with_hint("leave the cap out");
    }
    placement.size_ = spec.gap;
    return placement;
  }
  if (!spec.grid->is_tumble()) TRY(check_hop(*spec.grid));
  placement.spacing_ = spec.grid->even_spacing();
  if (placement.spacing_) {
    placement.size_ = placement.spacing_->size;
  } else {
    placement.calendar_ = TRY(Calendar::of(*spec.grid));
    placement.size_ = placement.calendar_->longest_step();
  }
  return placement;
}

bool Placement::has_bounds_on_seconds() const {
  if (!spacing_) return calendar_.has_value();
  const Duration second = std::chrono::seconds{1};
  return spacing_->slide % second == Duration{0} && size_ % second == Duration{0};
}

std::string Placement::describe() const {
  if (is_session()) return fmt::format("A session's gap is {}.", with_micros(size_));
  if (calendar_) return fmt::format("A window lasts at most {}.", with_micros(size_));
  if (spacing_->slide == size_) return fmt::format("A window lasts {}.", with_micros(size_));
  return fmt::format("A window lasts {}, and one starts every {}.", with_micros(size_),
                     with_micros(spacing_->slide));
}

// The second `%` is for times before the origin, where the first gives a negative number.
std::string Placement::round_down(std::string_view time, Duration step) const {
  ASSERT(spacing_);
  const std::int64_t origin = unix_micros(spacing_->origin);
  const std::string since =
      origin == 0 ? std::string{time} : fmt::format("({} - {})", time, origin);
  return fmt::format("({0} - ({1} % {2} + {2}) % {2})", time, since, step.count());
}

std::string Placement::start_of(std::string_view time) const {
  return spacing_ ? round_down(time, spacing_->slide) : from_calendar(time, "");
}

std::string Placement::stop_of(std::string_view time) const {
  return spacing_ ? fmt::format("({} + {})", start_of(time), size_.count())
                  : from_calendar(time, " + step");
}

std::string Placement::pane_of(std::string_view time) const {
  if (!spacing_) return start_of(time);
  return round_down(time, Duration{std::gcd(spacing_->slide.count(), size_.count())});
}

std::string Placement::with_placed(std::string_view arrival) const {
  ASSERT(!is_session());
  const bool is_hop = spacing_ && spacing_->slide != size_;
  std::string earlier_windows;
  if (is_hop) {
    earlier_windows = fmt::format(
        "UNION ALL\n"
        "SELECT start - {0}, stop - {0} FROM placed, arrival WHERE stop - {0} > row_time",
        spacing_->slide.count());
  }
  return fill(R"(
WITH${recursive}
  arrival AS (
    ${arrival}
  ),
  placed (start, stop) AS (
    ${latest}
    ${earlier}
  ))",
              {{"recursive", is_hop ? " RECURSIVE" : ""},
               {"arrival", arrival},
               {"latest", latest_window()},
               {"earlier", earlier_windows}});
}

std::string Placement::latest_window() const {
  if (calendar_) {
    return fill("SELECT ${start},\n       ${stop}\nFROM arrival",
                {{"start", start_of("row_time")}, {"stop", stop_of("row_time")}});
  }
  return fmt::format("SELECT start, start + {}\nFROM (SELECT {} AS start FROM arrival)",
                     size_.count(), unwrapped(start_of("row_time")));
}

}  // namespace flowsim::stream::lower
