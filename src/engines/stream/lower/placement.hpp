#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "engines/stream/lower/calendar.hpp"
#include "engines/stream/window/spec.hpp"

namespace flowsim::stream::lower {

/// Which windows a time falls in, as SQL. Times there are microseconds since 1970.
class Placement {
 public:
  /// Fails, without a location, for windows that have no translation.
  static Result<Placement> of(const WindowSpec& spec);

  bool is_session() const { return !spacing_ && !calendar_; }
  /// A session's gap, or the longest that a window lasts.
  Duration size() const { return size_; }
  const std::optional<Calendar>& calendar() const { return calendar_; }
  bool has_bounds_on_seconds() const;
  /// For a comment, such as "A window lasts 5m (300000000)."
  std::string describe() const;

  // The rest are for a tumble or a hop. `time` is SQL, and each result is safe as an operand.

  /// Of the last window to start at or before `time`. NULL outside the calendar.
  std::string start_of(std::string_view time) const;
  std::string stop_of(std::string_view time) const;
  /// The start of the stretch around `time` whose instants all lie in the same windows.
  std::string pane_of(std::string_view time) const;
  /// A WITH clause. It defines `arrival` by the SELECT given, which has one row and the column
  /// `row_time`, and then `placed (start, stop)`, with a row for each window that holds that time.
  std::string with_placed(std::string_view arrival) const;

 private:
  Placement() = default;
  std::string round_down(std::string_view time, Duration step) const;
  /// A SELECT over `arrival`, of the bounds of the last window to hold it.
  std::string latest_window() const;

  Duration size_{0};
  /// At most one of these is set.
  std::optional<Grid::Spacing> spacing_;
  std::optional<Calendar> calendar_;
};

}  // namespace flowsim::stream::lower
