#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"
#include "jobs/workload/runner.hpp"
#include "sim/input/replay.hpp"

/// A workload is batch SQL on a schedule: a few SELECTs, called tasks, that run once for each
/// window of time, such as each day. docs/workloads.md describes them. `perform` is the way in.
///
///   definition.hpp  reads the workload's file, and orders its tasks
///   schedule.hpp    says which windows there are, by cron or by interval
///   request.hpp     says what one run is to do: its window, parameters and tasks
///   inputs.hpp      reads all the input, once
///   runner.hpp      runs the tasks over that input, for one request at a time
///   store.hpp       keeps published rows, and a record of the runs, in a SQLite file
///   submit.hpp      makes running, publishing and recording one transaction
namespace flowsim::workload {

enum class Action {
  /// Gives the schedule's windows between `from` and `to`.
  Plan,
  /// Runs once, for the window from `from` to `to`, or as the file `request` says.
  Run,
  /// Runs each window that Plan would give, unless the store shows that it has succeeded.
  Backfill,
  /// Repeats the recorded run `run`, publishing only `tasks` if any are named.
  Rerun,
  /// Gives the runs that the store has recorded. It reads no workload.
  ListRuns,
};

struct Options {
  Action action = Action::Run;
  std::string file;
  /// Without a store, rows go only to the sink. Rerun and ListRuns need one.
  std::string store;
  /// Both or neither, and `from` is the earlier. Plan and Backfill need them.
  std::optional<Instant> from;
  std::optional<Instant> to;
  std::string request;
  /// These replace any of the same names in `request`.
  std::map<std::string, doc::Document> parameters;
  std::uint64_t run = 0;
  std::vector<std::string> tasks;

  sim::InputOptions input;
  /// A stream that nothing fed is meant to be empty. Without this, it fails the action.
  bool allow_empty = false;
  std::uint64_t seed = 0;
  std::uint64_t jobs = 1;
  Limits limits;
};

/// Takes what an action gives, as it gives it. A failure that it returns ends the action.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void report(const Diagnostics& diagnostics) = 0;
  virtual Status add_planned_window(const Window& window) = 0;
  virtual Status add_task_result(const TaskResult& result, const std::optional<Window>& window) = 0;
  virtual void add_recorded_run(const RunRecord& run) = 0;
  /// Writes out what it holds. It is called before a run commits to a store, so that a run whose
  /// rows could not be written is not recorded as done.
  virtual Status flush() = 0;
};

enum class Ending {
  Succeeded,
  /// A file had errors, or a run failed. The sink has been told why.
  Failed,
  /// Nothing ran: the workload has data windows, and Run was given neither a window nor a request.
  NeedsWindow,
};

/// Reads the workload and the request from `files`, and the input and the store from disk. A run
/// that fails does not stop a backfill. A fault that every run would meet does, and is the failure
/// of this call: bad or missing input, for example, or a store that cannot be written.
Result<Ending> perform(const FileSource& files, const Options& options, Sink& sink,
                       const sim::PlayerCallbacks& callbacks = {});

}  // namespace flowsim::workload
