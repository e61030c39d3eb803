#include "cli/render/progress.hpp"

#include <fmt/core.h>

namespace flowsim::cli {

void Progress::show(const sim::PlayerProgress& progress) {
  const auto wall = WallClock::now();
  if (wall < next_showing_) return;
  next_showing_ = wall + std::chrono::milliseconds{100};

  const double seconds = std::chrono::duration<double>{wall - began_}.count();
  const double rate = static_cast<double>(progress.documents) / seconds;
  std::string line = fmt::format("{} documents, {:.0f} a second, clock {}", progress.documents,
                                 rate, format_instant(progress.now, 0));
  const std::uint64_t total_bytes = progress.total_bytes.value_or(0);
  if (total_bytes > 0) line += fmt::format(", {}%", progress.bytes_read * 100 / total_bytes);
  console_.show_progress(line);
}

}  // namespace flowsim::cli
