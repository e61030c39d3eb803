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
  /// A store runs each id only once, so that a request can safely be sent again. May be empty.
  std::string submission_id;
  /// The tasks to publish. Empty for all of them.
  std::set<std::string> tasks;
  /// The id of the recorded run that this repeats.
  std::optional<std::int64_t> rerun_of;
  /// Do nothing if the store shows that this window has already succeeded. A backfill sets it.
  bool skips_if_succeeded = false;

  /// From the body of a request to start a run. Nothing if there were errors, as there are if it
  /// expects another revision of the workload.
  static std::optional<Request> load(const FileSource& files, const std::string& path,
                                     const Workload& workload, Diagnostics& diagnostics);
  /// To repeat a recorded run, with its window and its parameters.
  static Result<Request> repeating(const RunRecord& run, const Workload& workload);

  /// Limits it to the named tasks. Replacing a window deletes all of that window's rows from a
  /// table, so the other tasks that publish to such a table are selected too.
  void select(const std::vector<std::string>& names, const Workload& workload);

  /// How a store will remember it.
  RunRecord record(const Workload& workload) const;
};

}  // namespace flowsim::workload
