#include "cli/commands/workload/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/query/entrances.hpp"

namespace flowsim::cli {
namespace {

class Gatherer final : public sim::Listener<sim::Published> {
 public:
  explicit Gatherer(std::size_t streams) : rows(streams) {}

  Status on(const sim::Published& published) override {
    return rows[published.collection].keep(published.document, published.now, memory_);
  }

  std::vector<stream::Rows> rows;

 private:
  MemoryAccount memory_;
};

/// Reading the name of a later task, when no input has that name, is a missing dependency.
Status check_not_a_later_task(const workload::Workload& workload, const std::string& name,
                              const Location& where) {
  const auto is_later = [&](const workload::SqlTask& task) {
    const stream::Node& select = *task.select.select;
    const stream::Script& script = *task.select.script;
    const bool is_reader = script.locate(select).offset <= where.offset &&
                           where.offset <= script.locate(select.last - 1).offset;
    return task.name == name && !is_reader;
  };
  if (std::none_of(workload.tasks.begin(), workload.tasks.end(), is_later)) return {};
  return error("unknown-task", where,
               fmt::format("the task `{}` has not run yet when this reads it", name))
      .with_hint(fmt::format("add a dependency with `after: {}`", name));
}

void report_windows_by_clock(const workload::Workload& workload,
                             const std::map<std::string, stream::Rows>& inputs,
                             Diagnostics& notes) {
  for (const workload::SqlTask& task : workload.tasks) {
    for (const std::string& table : task.select.tables()) {
      const auto input = inputs.find(table);
      if (input == inputs.end()) continue;
      if (const Location clock = task.select.windows_by_clock(input->second))
        notes.add(sim::clock_never_moved(clock));
    }
  }
}

}  // namespace

Result<std::map<std::string, stream::Rows>> read_inputs(const workload::Workload& workload,
                                                        const WorkloadOptions& options,
                                                        Console& console) {
  plan::QueryPlan query;
  for (const auto& [name, where] : workload.inputs) {
    query.entrances[name] = {query.plan.collections.size(), where};
    query.plan.collections.push_back(collection::only_named(name));
  }
  query.unread = query.plan.collections.size();
  query.plan.collections.push_back(collection::only_named("other collections"));

  const auto files =
      TRY(sim::open_input(query.plan, options.input, options.limits, query_router(query, false)));
  Gatherer gatherer{workload.inputs.size()};
  sim::Simulation simulation{query.plan, {.limits = options.limits, .observers = {&gatherer}}};
  const sim::ReplayResult replayed =
      TRY(sim::replay(simulation, *files, {.jobs = options.jobs}, console_callbacks(console)));

  std::map<std::string, stream::Rows> inputs;
  for (const auto& [name, entrance] : query.entrances) {
    inputs[name] = std::move(gatherer.rows[entrance.collection]);
    if (inputs[name].rows.empty())
      TRY(check_not_a_later_task(workload, name, entrance.needs_input));
  }
  Diagnostics notes = replayed.notes;
  if (sim::clock_stood_still(simulation, options.input))
    report_windows_by_clock(workload, inputs, notes);
  report_unfed_streams(query, simulation, notes);
  console.report(notes);
  return inputs;
}

}  // namespace flowsim::cli
