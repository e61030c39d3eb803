#pragma once

#include <cstddef>

#include "data/doc/document.hpp"
#include "jobs/preview/report/recording.hpp"

namespace flowsim::cli {

/// A recording as a `Run` of page/data.d.ts. It has only the first `most_events`, and each document
/// and statement is clipped to about `longest_text` bytes.
doc::Document run_data(const report::Recording& recording, std::size_t most_events,
                       std::size_t longest_text);

}  // namespace flowsim::cli
