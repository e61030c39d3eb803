#pragma once

#include <string>

#include "jobs/preview/stats.hpp"

namespace flowsim::cli {

/// A table of the transforms, a table of the state's sizes, and the peak of pending reads.
std::string render_stats(const preview::Stats& stats);

}  // namespace flowsim::cli
