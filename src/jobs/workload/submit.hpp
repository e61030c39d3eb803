#pragma once

#include <optional>

#include "base/function_ref.hpp"
#include "jobs/workload/runner.hpp"

namespace flowsim::workload {

/// How a request ended. At most one of these is set.
struct Submitted {
  /// Why the run failed. It has been recorded, and has published nothing.
  std::optional<Diagnostic> failure;
  /// The earlier run that had its submission id.
  std::optional<RunRecord> repeats;
  /// Its window had already succeeded.
  bool was_skipped = false;
};

/// Runs a request, and with a store, publishes and records it as one transaction. Results are
/// delivered before it commits, so a closed pipe saves nothing. Fails if the store or `deliver`
/// does. It also fails, recording nothing, if there is a run to make and `input_is_fit` is a
/// failure.
Result<Submitted> submit(TaskRunner& runner, const Request& request, RunStore* store,
                         const Status& input_is_fit,
                         FunctionRef<Status(const TaskResult&)> deliver);

}  // namespace flowsim::workload
