#pragma once

#include <string>

#include "jobs/preview/stats.hpp"

namespace flowsim::cli {

/// Tables of the transforms, the state's sizes and its growth by day, and the peak of pending
/// reads.
std::string render_stats(const preview::Stats& stats);

}  // namespace flowsim::cli
