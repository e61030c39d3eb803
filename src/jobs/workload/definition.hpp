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

struct Task {
  std::string name;
  Location where;
  stream::TableSelect select;
  row_windows::Pipeline row_windows;
  /// Without columns or rows.
  std::optional<Publication> publish;
  /// The earlier tasks that it comes after or reads, by their places in Workload::tasks.
  std::set<std::size_t> needs;
  /// Whether it reads an earlier task's result, and whether a later one reads its own.
  bool reads_results = false;
  bool is_read = false;

  /// The table under which later tasks find its result.
  std::string result_table() const { return "task " + name; }
};

/// A workload file, checked and compiled.
struct Workload {
  std::string name;
  Location where;
  std::int64_t revision = 1;
  /// A hash of what decides its results.
  std::string definition;
  bool data_windows = false;
  Schedule schedule;
  /// Each after those that it needs, and otherwise as listed.
  std::vector<Task> tasks;
  /// The streams that tasks read from input, and where each is first named.
  std::map<std::string, Location> inputs;

  /// Reports all the faults that it can. Nothing if there were errors.
  static std::optional<Workload> load(const FileSource& files, const std::string& path,
                                      Diagnostics& diagnostics);
  std::vector<std::string> task_names() const;
};

}  // namespace flowsim::workload
