#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "engines/row_windows/pipeline.hpp"
#include "engines/stream/tables/tables.hpp"
#include "jobs/workload/schedule.hpp"
#include "jobs/workload/store.hpp"

namespace flowsim::workload {

/// One SELECT of a workload, and what is done with its result.
struct SqlTask {
  std::string name;
  Location where;
  stream::TableSelect select;
  row_windows::Pipeline row_windows;
  /// Where its result goes in a store. Each run fills in the columns and rows of a copy.
  std::optional<Publication> publish;
  /// The earlier tasks that it comes after or reads, by their places in Workload::tasks.
  std::set<std::size_t> needs;
  /// Whether it reads an earlier task's result, and whether a later one reads its own.
  bool reads_earlier_task = false;
  bool is_read_later = false;

  /// The table under which later tasks find its result.
  std::string result_table() const { return "task " + name; }
};

/// A workload file, checked and compiled.
struct Workload {
  std::string name;
  Location where;
  std::int64_t revision = 1;
  /// A hash of its tasks and dependencies. When that changes, a backfill runs its windows again.
  std::string definition;
  /// Whether each run is for a window of time, which its SQL can name.
  bool data_windows = false;
  Schedule schedule;
  /// Each after those that it needs, and otherwise as listed.
  std::vector<SqlTask> tasks;
  /// The streams that tasks read from input, and where each is first named.
  std::map<std::string, Location> inputs;

  /// Reports all the faults that it can. Nothing if there were errors.
  static std::optional<Workload> load(const FileSource& files, const std::string& path,
                                      Diagnostics& diagnostics);
  std::vector<std::string> task_names() const;
};

}  // namespace flowsim::workload
