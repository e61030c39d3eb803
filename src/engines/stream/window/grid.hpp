#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/result.hpp"
#include "base/time.hpp"
#include "base/zone.hpp"

namespace flowsim::stream {

/// A length of time as it was written. The unit matters: `1d` and `24h` align differently.
struct Interval {
  enum class Unit {
    Nanosecond,
    Microsecond,
    Millisecond,
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year
  };

  std::int64_t count = 0;
  Unit unit = Unit::Second;

  /// Nothing for a month and up. Cut to whole microseconds, and to 10,000 years either way.
  std::optional<Duration> fixed() const;
};

struct Bounds {
  Instant start;
  Instant end;
};

/// One window of a grid.
struct Window {
  Instant start;
  Instant end;
  /// Its rows lie before this: `end`, unless the next tumbling window starts sooner.
  Instant limit;
  /// The start of the window after it.
  Instant next;
};

/// Where the windows of a tumble (`slide` equals `size`) or a hop lie. Immutable and cheap to copy.
/// Every instant is in at least one window.
///
/// Short windows are plain arithmetic on instants. Those of days, months or several hours are laid
/// out on the zone's wall clock and then mapped back, so a day may last 23 or 25 hours. Below, a
/// "wall" time is such a reading of the local clock, held in an Instant as if it were UTC.
class Grid {
 public:
  /// An empty `zone` is UTC. A failure has no location.
  static Result<Grid> make(Interval slide, Interval size, const std::string& zone);

  /// These two give the first window that holds `time`.
  Bounds earliest_holding(Instant time) const;
  Window earliest_window(Instant time) const;
  /// The last window to start at or before `time`.
  Window latest_window(Instant time) const;
  /// The earliest window that holds `time` and ends after `watermark`.
  std::optional<Window> earliest_open(Instant time, Instant watermark) const;
  /// The stretch around `time` whose instants all lie in the same windows.
  Bounds pane_of(Instant time) const;

  /// Windows of one size, which start at `origin` and at every `slide` before and after it.
  struct Spacing {
    Instant origin;
    Duration slide;
    Duration size;
  };
  /// Nothing if the windows follow a zone or the months, or start afresh at midnight.
  std::optional<Spacing> even_spacing() const;
  bool is_tumble() const { return slide_ == size_; }
  bool is_in_utc() const { return zone_.is_utc(); }

 private:
  /// Windows start at multiples of the slide, counted from:
  ///
  /// - Epoch: the start of 1970 in UTC;
  /// - Midnight: each local midnight, in elapsed time;
  /// - HourOfDay: each local midnight, on the wall clock, so `5h` starts at 0, 5, 10, 15 and 20;
  /// - Days and Months: `origin_`, on the local calendar.
  enum class Alignment { Epoch, Midnight, HourOfDay, Days, Months };

  Grid() = default;
  void align(Interval::Unit unit);
  /// The latest start of a window at or before `wall`.
  Instant wall_start(Instant wall) const;
  /// `steps` is in the units of `slide_`.
  Instant wall_after(Instant wall, std::int64_t steps) const;
  Window wall_window(Instant time) const;
  Bounds local_day(Instant time) const;

  Zone zone_;
  Alignment alignment_ = Alignment::Epoch;
  /// In months for that alignment, and otherwise in microseconds.
  std::int64_t slide_ = 1;
  std::int64_t size_ = 1;
  std::int64_t origin_ = 0;
};

/// How many starts of a `unit`, in UTC, lie after `from` and up to `to`. Negative if `to` is
/// earlier. Weeks start on Monday, and a count of nanoseconds stops at what 64 bits hold.
std::int64_t boundaries_crossed(Interval::Unit unit, Instant from, Instant to);

}  // namespace flowsim::stream
