#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jobs/workload/definition.hpp"
#include "jobs/workload/workload.hpp"

namespace flowsim::workload {

struct WorkloadInput {
  /// Every stream that a task reads, with no rows if nothing fed it.
  std::map<std::string, stream::Rows> streams;
  /// For each task, what the input lacks for its result to mean anything, if it lacks something:
  /// the rows of a stream, or their times.
  std::vector<std::optional<Diagnostic>> lacks;
  Diagnostics notes;
};

/// Reads all the input into memory, matching its names to streams as `query` does.
Result<WorkloadInput> read_input(const Workload& workload, const Options& options,
                                 const sim::PlayerCallbacks& callbacks);

}  // namespace flowsim::workload
