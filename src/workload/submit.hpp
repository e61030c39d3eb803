#pragma once

#include <optional>
#include <vector>

#include "workload/runner.hpp"

namespace flowsim::workload {

/// How a request ended. At most one of these is set.
struct Submitted {
  std::vector<TaskResult> results;
  /// Why the run failed. It has been recorded, and has published nothing.
  std::optional<Diagnostic> failure;
  /// The earlier run that had its submission id.
  std::optional<RunRecord> repeats;
  bool was_skipped = false;
};

/// Runs a request, and with a store, publishes and records it as one transaction. Fails only if
/// the store does.
Result<Submitted> submit(Runner& runner, const Request& request, Store* store);

}  // namespace flowsim::workload
