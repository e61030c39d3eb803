#pragma once

#include <map>
#include <string>

#include "jobs/workload/definition.hpp"
#include "jobs/workload/workload.hpp"

namespace flowsim::workload {

struct WorkloadInput {
  /// Every stream that a task reads, with no rows if nothing fed it.
  std::map<std::string, stream::Rows> streams;
  Diagnostics notes;
};

/// Reads all the input into memory, matching its names to streams as `query` does.
Result<WorkloadInput> read_input(const Workload& workload, const Options& options,
                                 const sim::PlayerCallbacks& callbacks);

}  // namespace flowsim::workload
