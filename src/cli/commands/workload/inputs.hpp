#pragma once

#include <map>
#include <string>

#include "cli/commands/workload/options.hpp"
#include "jobs/workload/definition.hpp"

namespace flowsim::cli {

/// Reads all the input, as `query` does, into the streams that a workload's tasks name.
Result<std::map<std::string, stream::Rows>> read_inputs(const workload::Workload& workload,
                                                        const WorkloadOptions& options,
                                                        Console& console);

}  // namespace flowsim::cli
