#pragma once

#include <chrono>
#include <cstdint>

#include "cli/render/console.hpp"
#include "sim/input/player.hpp"

namespace flowsim::cli {

/// On a terminal, keeps one line up to date on how far a long replay has got.
class Progress {
 public:
  /// Borrows `console`, which must be one that `shows_progress`.
  explicit Progress(Console& console) : console_{console} {}

  /// Cheap enough to call for every document.
  void update(const sim::PlayerProgress& progress) {
    if (++calls_ % kCallsPerLook == 0) show(progress);
  }

 private:
  using WallClock = std::chrono::steady_clock;
  /// Reading the wall clock for every document would slow the replay.
  static constexpr std::uint64_t kCallsPerLook = 16;

  void show(const sim::PlayerProgress& progress);

  Console& console_;
  std::uint64_t calls_ = 0;
  WallClock::time_point began_ = WallClock::now();
  /// A short run shows nothing.
  WallClock::time_point next_showing_ = began_ + std::chrono::milliseconds{500};
};

}  // namespace flowsim::cli
