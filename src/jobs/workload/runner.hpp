#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "jobs/workload/request.hpp"

namespace flowsim::workload {

/// The rows that one task gave in one run, after its row windows.
struct TaskResult {
  const SqlTask* task;
  std::vector<std::string> columns;
  std::vector<doc::Document> rows;
};

/// A flag for each task, set for those that the request asks for and those that they need.
std::vector<bool> tasks_to_run(const Workload& workload, const Request& request);

/// Runs a workload's tasks, for any number of windows, over input that is loaded once.
class TaskRunner {
 public:
  /// Indexes the columns that tasks compare with a window. Borrows `workload` and `warnings`.
  static Result<std::unique_ptr<TaskRunner>> open(const Workload& workload,
                                                  const std::map<std::string, stream::Rows>& inputs,
                                                  const Limits& limits, std::uint64_t seed,
                                                  Diagnostics& warnings);

  /// Finds what would fail a request whatever the input: a task's SQL or row windows, an unknown
  /// task, a missing parameter or window. Warns of parameters that nothing uses.
  static Status check(const Workload& workload, const Request& request, const Limits& limits,
                      Diagnostics& warnings);

  /// The results of the tasks asked for and of those that they need, in order.
  Result<std::vector<TaskResult>> run(const Request& request);
  const Workload& workload() const { return workload_; }
  /// The streams that tasks read, and that had no rows in the input.
  const std::set<std::string>& unfed_streams() const { return unfed_streams_; }

 private:
  TaskRunner(const Workload& workload, stream::Tables tables, std::uint64_t seed,
             Diagnostics& warnings)
      : workload_{workload},
        tables_{std::move(tables)},
        statements_(workload.tasks.size()),
        seed_{seed},
        warnings_{warnings} {}

  Result<stream::PreparedSelect*> prepare(std::size_t place);
  Result<TaskResult> run_task(std::size_t place, const Request& request, MemoryAccount& memory);

  const Workload& workload_;
  stream::Tables tables_;  // Declared first, so closed last.
  /// For each task. Prepared on first use, and kept for later windows.
  std::vector<std::optional<stream::PreparedSelect>> statements_;
  std::uint64_t seed_;
  Diagnostics& warnings_;
  std::set<std::string> unfed_streams_;
};

}  // namespace flowsim::workload
