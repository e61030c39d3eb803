#pragma once

#include <optional>

#include "cli/render/console.hpp"
#include "cli/render/rows.hpp"
#include "jobs/workload/workload.hpp"

namespace flowsim::cli {

/// Prints a line of JSON for each planned window, row of a task, or recorded run.
class WorkloadPrinter final : public workload::Sink {
 public:
  /// Borrows `console`.
  explicit WorkloadPrinter(Console& console) : console_{console}, rows_{"jsonl", console} {}

  void report(const Diagnostics& diagnostics) override { console_.report(diagnostics); }
  Status add_planned_window(const workload::Window& window) override;
  Status add_task_result(const workload::TaskResult& result,
                         const std::optional<workload::Window>& window) override;
  void add_recorded_run(const workload::RunRecord& run) override;
  Status flush() override { return console_.flush(); }

 private:
  Console& console_;
  RowPrinter rows_;
};

}  // namespace flowsim::cli
