#include "cli/render/progress.hpp"

#include <fmt/core.h>

namespace flowsim::cli {

void Progress::show(std::uint64_t documents, std::uint64_t bytes_read, Instant now) {
  const auto wall = WallClock::now();
  if (wall < next_showing_) return;
  next_showing_ = wall + std::chrono::milliseconds{100};
  const double rate =
      static_cast<double>(documents) / std::chrono::duration<double>{wall - began_}.count();
  std::string line = fmt::format("{} documents, {:.0f} a second, clock {}", documents, rate,
                                 format_instant(now, 0));
  if (total_bytes_.value_or(0) > 0) line += fmt::format(", {}%", bytes_read * 100 / *total_bytes_);
  console_.show_progress(line);
}

}  // namespace flowsim::cli
