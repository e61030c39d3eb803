#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/time.hpp"

namespace flowsim::sim {

struct InputLine {
  /// A path of one of the input's files, or what messages call it.
  std::string file;
  std::uint64_t line = 0;
};

/// Where the input ends early: at whichever of the two comes first. What lies beyond is not
/// checked, so a fault there is no error.
struct Stop {
  /// After every value that starts on this line or before it.
  std::optional<InputLine> line;
  /// Before the clock would pass this. The clock then moves to it.
  std::optional<Instant> instant;
  /// Another replay will go on from here, and the two together must do what one would. So if the
  /// clock's start turns out to be later than `instant`, this one stops at that start.
  bool is_pause = false;

  bool is_set() const { return line || instant; }
};

/// Where a replay paused. One that is given it, and the same input, goes on from there.
struct Bookmark {
  /// How many events had been played.
  std::uint64_t events = 0;
  /// How far the clock then moved to reach the pause, which later advances must not move it again.
  Duration head_start{0};
};

}  // namespace flowsim::sim
