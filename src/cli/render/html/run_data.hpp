#pragma once

#include <cstddef>

#include "cli/render/html/page.hpp"
#include "jobs/preview/report/recording.hpp"

namespace flowsim::cli {

/// Writes a recording as a `Run` of page/data.d.ts. It has only the first `most_events`, and each
/// document and statement is clipped to about `longest_text` bytes.
void write_run_data(const report::Recording& recording, std::size_t most_events,
                    std::size_t longest_text, Page& out);

}  // namespace flowsim::cli
