#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "data/doc/document.hpp"
#include "jobs/workload/definition.hpp"

namespace flowsim::workload {

/// What one run is asked to do.
struct Request {
  std::optional<Window> window;
  std::map<std::string, doc::Document> parameters;
  std::string submission_id;
  /// The tasks to publish. Empty for all of them.
  std::set<std::string> tasks;
  std::optional<std::int64_t> rerun_of;
  /// As a backfill does.
  bool skips_if_succeeded = false;

  /// From the body of a request to start a run. Nothing if there were errors, as there are if it
  /// expects another revision of the workload.
  static std::optional<Request> load(const FileSource& files, const std::string& path,
                                     const Workload& workload, Diagnostics& diagnostics);
  /// To repeat a recorded run, with its window and its parameters.
  static Result<Request> repeating(const RunRecord& run, const Workload& workload);

  /// Limits it to the named tasks, and any that would lose their rows because they share a table.
  void select(const std::vector<std::string>& names, const Workload& workload);

  /// How a store will remember it.
  RunRecord record(const Workload& workload) const;
};

}  // namespace flowsim::workload
