#include "jobs/workload/inputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/assert.hpp"
#include "engines/stream/bind/bound.hpp"
#include "jobs/query/inputs.hpp"
#include "jobs/workload/clock_use.hpp"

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
    const stream::Node& select = *task.select.bound->written;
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

/// Whether some of a stream's rows take their `_tp_time` from a clock that nothing set for them.
bool is_untimed(const std::string& name, const stream::Rows& rows, const sim::Clock& clock,
                const sim::InputOptions& input) {
  const auto has_own_time = [](const doc::Document& row) {
    return static_cast<bool>(row.root().find(stream::kTimeColumn));
  };
  if (std::all_of(rows.rows.begin(), rows.rows.end(), has_own_time)) return false;
  if (rows.published.back() != Instant{}) return false;
  if (input.time_fields.empty()) return !clock.state().start_was_set && clock.now() == Instant{};
  // A time field for another stream is no help to this one.
  return std::none_of(input.time_fields.begin(), input.time_fields.end(), [&](const auto& field) {
    return field.first.empty() || field.first == name || query::last_segment(field.first) == name;
  });
}

std::optional<Diagnostic> find_unfed_read(const SqlTask& task, const Workload& workload,
                                          const std::map<std::string, stream::Rows>& streams) {
  for (const stream::Source* source : task.select.stream_sources()) {
    const std::string& table = source->name;
    const auto input = streams.find(table);
    if (input == streams.end() || !input->second.rows.empty()) continue;
    return error("unfed-stream", workload.inputs.at(table),
                 fmt::format("nothing fed the stream `{}`", table))
        .with_hint(fmt::format(
            "pass --input {}=FILE, or a fixture that has it; or --allow-empty if no input is meant",
            table));
  }
  return std::nullopt;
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
  std::set<std::string> untimed;
  for (const auto& [name, input] : inputs.streams) {
    const stream::Rows& rows = read.streams[name] = keeper.take(input.collection);
    if (rows.rows.empty()) TRY(check_not_a_later_task(workload, name, input.needs_input));
    if (is_untimed(name, rows, simulation.clock(), options.input)) untimed.insert(name);
  }
  read.lacks.resize(workload.tasks.size());
  for (std::size_t place = 0; place < workload.tasks.size(); ++place) {
    std::optional<Diagnostic>& lack = read.lacks[place];
    if (!options.allow_empty) lack = find_unfed_read(workload.tasks[place], workload, read.streams);
    if (!lack) lack = find_untimed_read(workload, place, untimed);
  }
  return read;
}

}  // namespace flowsim::workload
