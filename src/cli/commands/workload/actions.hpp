#pragma once

#include "cli/commands/workload/options.hpp"

/// What each `workload` command does.
namespace flowsim::cli {

Exit plan_windows(const WorkloadOptions& options, Console& console);
Exit run_workload(const WorkloadOptions& options, Console& console);
Exit backfill_workload(const WorkloadOptions& options, Console& console);
Exit rerun_workload(const WorkloadOptions& options, Console& console);
Exit list_runs(const WorkloadOptions& options, Console& console);

}  // namespace flowsim::cli
