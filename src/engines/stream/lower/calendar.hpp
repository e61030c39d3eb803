#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "engines/stream/window/grid.hpp"

namespace flowsim::stream::lower {

constexpr std::string_view kCalendarFile = "calendar.sql";

/// Where tumbling windows lie that SQL cannot work out, since they follow a zone or the months. It
/// reaches from 1970, or the last fault in the zone's history, to the year 2100.
struct Calendar {
  /// Windows of one length, each starting where the last ended.
  struct Run {
    Instant since;
    Duration step;
  };

  /// In order. There is at least one.
  std::vector<Run> runs;
  /// The end of the last window.
  Instant until;

  /// Fails, without a location, if windows overlap in the years that matter.
  static Result<Calendar> of(const Grid& grid);

  Duration longest_step() const;
  /// A migration that makes and fills the table `calendar`.
  std::string migration() const;
};

}  // namespace flowsim::stream::lower
