#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "base/time.hpp"
#include "cli/render/console.hpp"

namespace flowsim::cli {

/// On a terminal, keeps one line up to date on how far a long replay has got.
class Progress {
 public:
  /// `total_bytes` is unknown for a pipe.
  Progress(Console& console, std::optional<std::uint64_t> total_bytes)
      : console_{console}, total_bytes_{total_bytes} {}

  /// Cheap enough to call for every document.
  void update(std::uint64_t documents, std::uint64_t bytes_read, Instant now) {
    if (console_.shows_progress() && ++calls_ % kCallsPerLook == 0)
      show(documents, bytes_read, now);
  }

 private:
  using WallClock = std::chrono::steady_clock;
  static constexpr std::uint64_t kCallsPerLook = 16;

  void show(std::uint64_t documents, std::uint64_t bytes_read, Instant now);

  Console& console_;
  std::optional<std::uint64_t> total_bytes_;
  std::uint64_t calls_ = 0;
  WallClock::time_point began_ = WallClock::now();
  /// A short run shows nothing.
  WallClock::time_point next_showing_ = began_ + std::chrono::milliseconds{500};
};

}  // namespace flowsim::cli
