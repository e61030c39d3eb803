#include "jobs/workload/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "jobs/query/inputs.hpp"

namespace flowsim::workload {
namespace {

/// Keeps each published row, with the time of its publication.
class RowKeeper final : public sim::Listener<sim::Published> {
 public:
  explicit RowKeeper(std::size_t collections) : rows_(collections) {}

  Status on(const sim::Published& published) override {
    ASSERT(published.collection < rows_.size());
    return rows_[published.collection].keep(published.document, published.now, memory_);
  }

  stream::Rows take(plan::CollectionId id) { return std::move(rows_[id]); }

 private:
  std::vector<stream::Rows> rows_;
  MemoryAccount memory_;
};

/// Reading the name of a later task, when no input has that name, is a missing dependency.
Status check_not_a_later_task(const Workload& workload, const std::string& name,
                              const Location& where) {
  const auto is_later = [&](const SqlTask& task) {
    const stream::Node& select = *task.select.select;
    const stream::Script& script = *task.select.script;
    const bool is_reader = script.locate(select).offset <= where.offset &&
                           where.offset <= script.locate(select.last - 1).offset;
    // A task may well share its name with the stream that it reads.
    return task.name == name && !is_reader;
  };
  if (std::none_of(workload.tasks.begin(), workload.tasks.end(), is_later)) return {};
  return error("unknown-task", where,
               fmt::format("the task `{}` has not run yet when this reads it", name))
      .with_hint(fmt::format("add a dependency with `after: {}`", name));
}

/// Under a clock that stood still, every row has the same `_tp_time` and falls in one window.
void report_windows_by_clock(const Workload& workload,
                             const std::map<std::string, stream::Rows>& inputs,
                             Diagnostics& notes) {
  for (const SqlTask& task : workload.tasks) {
    for (const std::string& table : task.select.tables()) {
      const auto input = inputs.find(table);
      if (input == inputs.end()) continue;
      if (const Location clock = task.select.windows_by_clock(input->second))
        notes.add(sim::clock_never_moved(clock));
    }
  }
}

}  // namespace

// Nothing is derived here, but the input still goes through a simulation. Its clock follows the
// fixture's `at` and `advance` lines and the time fields, and gives each row its `_tp_time`.
Result<WorkloadInput> read_input(const Workload& workload, const Options& options,
                                 const sim::PlayerCallbacks& callbacks) {
  plan::Plan collections;
  query::QueryInputs inputs;
  for (const auto& [name, where] : workload.inputs)
    inputs.streams[name] = {collections.add_unlisted_collection(name), where};
  inputs.unread = collections.add_unlisted_collection(query::kUnreadCollections);

  const auto files = TRY(sim::open_input(collections, options.input, options.limits,
                                         inputs.router(/*ignore_unknown=*/false)));
  RowKeeper keeper{collections.collections.size()};
  sim::Simulation simulation{collections, {.limits = options.limits, .observers = {&keeper}}};
  sim::ReplayResult replayed =
      TRY(sim::replay(simulation, *files, {.jobs = options.jobs}, callbacks));

  WorkloadInput read{.notes = std::move(replayed.notes)};
  for (const auto& [name, input] : inputs.streams) {
    read.streams[name] = keeper.take(input.collection);
    if (read.streams[name].rows.empty())
      TRY(check_not_a_later_task(workload, name, input.needs_input));
  }
  if (sim::clock_stood_still(simulation, options.input))
    report_windows_by_clock(workload, read.streams, read.notes);
  inputs.report_unfed(simulation, read.notes);
  return read;
}

}  // namespace flowsim::workload
