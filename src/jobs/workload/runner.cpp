#include "jobs/workload/runner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "data/sql/convert.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "jobs/workload/window_lint.hpp"

namespace flowsim::workload {
namespace {

std::vector<const stream::TableSelect*> selects_of(const Workload& workload) {
  std::vector<const stream::TableSelect*> selects;
  selects.reserve(workload.tasks.size());
  for (const SqlTask& task : workload.tasks) selects.push_back(&task.select);
  return selects;
}

/// The bound of the request's window that a parameter of this name stands for, if any.
std::optional<Instant> bound_named(std::string_view name, const Request& request) {
  if (!request.window) return std::nullopt;
  if (name == "__window_start") return request.window->start;
  if (name == "__window_end" || name == "__scheduled_at") return request.window->end;
  return std::nullopt;
}

/// Fails if one has no value. Adds their names to `used`.
Status check_parameters(const stream::TableSelect& task, const Request& request,
                        std::set<std::string>& used) {
  const stream::Node* unknown = nullptr;
  walk(*task.bound->written, [&](const stream::Node& node) {
    if (!node.is(stream::Node::Kind::Parameter)) return true;
    const std::string& name = *used.insert(node.name.substr(1)).first;
    if (unknown == nullptr && !bound_named(name, request) && !request.parameters.contains(name))
      unknown = &node;
    return true;
  });
  if (unknown == nullptr) return {};
  const std::string name = unknown->name.substr(1);
  std::vector<std::string> known{"__window_start", "__window_end", "__scheduled_at"};
  for (const auto& [other, value] : request.parameters) known.push_back(other);
  return task.script
      ->fault("unknown-parameter", *unknown, fmt::format("{} has no value", unknown->name))
      .with_hint(did_you_mean(name, known, fmt::format("pass --param {}=VALUE", name)));
}

/// They have passed `check_parameters`. SQLite borrows text from `scratch`, which must last until
/// the statement has run.
Status bind_parameters(sql::Statement& statement, const Request& request,
                       std::vector<std::string>& scratch) {
  const auto names = statement.parameter_names();
  scratch.resize(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string name = names[i].substr(1);
    const int index = static_cast<int>(i + 1);
    if (const auto bound = bound_named(name, request)) {
      scratch[i] = stream::format_bound(*bound);
      statement.bind_text(index, scratch[i]);
    } else if (const auto given = request.parameters.find(name);
               given != request.parameters.end()) {
      TRY(sql::bind_value(statement, index, given->second.root(), scratch[i]));
    }
  }
  return {};
}

Status check_request(const Workload& workload, const Request& request) {
  const auto names = workload.task_names();
  for (const std::string& task : request.tasks) {
    if (std::count(names.begin(), names.end(), task) > 0) continue;
    return error("unknown-task", {}, fmt::format("there is no task `{}`", task))
        .with_hint(did_you_mean(task, names));
  }
  if (request.window || !workload.data_windows) return {};
  return error("bad-window", {}, "this workload has data windows, and the run has no window")
      .with_hint("pass --window-start and --window-end, or a request that has a data_window");
}

}  // namespace

// A task needs only earlier ones, so one pass from the last finds them all.
std::vector<bool> tasks_to_run(const Workload& workload, const Request& request) {
  std::vector<bool> runs(workload.tasks.size(), request.tasks.empty());
  for (std::size_t place = runs.size(); place-- > 0;) {
    const SqlTask& task = workload.tasks[place];
    if (!runs[place] && !request.tasks.contains(task.name)) continue;
    runs[place] = true;
    for (const std::size_t needed : task.needs) {
      ASSERT(needed < place);
      runs[needed] = true;
    }
  }
  return runs;
}

Result<std::unique_ptr<TaskRunner>> TaskRunner::open(
    const Workload& workload, const std::map<std::string, stream::Rows>& inputs,
    const Limits& limits, std::uint64_t seed, Diagnostics& warnings) {
  std::unique_ptr<TaskRunner> runner{
      new TaskRunner{workload, TRY(stream::Tables::open(limits, seed)), seed, warnings}};
  for (const auto& [name, rows] : inputs) {
    TRY(runner->tables_.load(name, rows, selects_of(workload)));
    if (rows.rows.empty()) runner->unfed_streams_.insert(name);
  }
  // A single run gains nothing from an index, but must read its rows in the order that a backfill
  // does.
  for (const SqlTask& task : workload.tasks) runner->tables_.index_compared_columns(task.select);
  return runner;
}

Status TaskRunner::check(const Workload& workload, const Request& request, const Limits& limits,
                         Diagnostics& warnings) {
  TRY(check_request(workload, request));
  stream::Tables tables = TRY(stream::Tables::open(limits, 0));
  std::set<std::string> used;
  for (const SqlTask& task : workload.tasks) {
    for (const auto& [name, relation] : task.select.streams)
      TRY(tables.declare(relation.name, relation, {&task.select}));
    TRY(tables.check(task.select));
    TRY(check_parameters(task.select, request, used));
  }
  for (const auto& [name, value] : request.parameters) {
    if (!used.contains(name))
      warnings.add(warning("unused-parameter", {}, fmt::format("no task uses :{}", name)));
  }
  return {};
}

Result<stream::PreparedSelect*> TaskRunner::prepare(std::size_t place) {
  const SqlTask& task = workload_.tasks[place];
  // An earlier task's table is made anew for each window.
  if (!statements_[place] || task.reads_earlier_task) {
    statements_[place] = TRY(tables_.prepare(task.select, warnings_));
    check_bounds_against_input(*task.select.script, *statements_[place]->bound, warnings_);
  }
  return &*statements_[place];
}

Result<std::vector<TaskResult>> TaskRunner::run(const Request& request) {
  // A window's results do not depend on which windows ran before it.
  tables_.database().random() =
      Random::named(seed_, request.window ? format_instant(request.window->start) : "");
  const std::vector<bool> runs = tasks_to_run(workload_, request);
  std::vector<TaskResult> results;
  MemoryAccount memory;
  for (std::size_t place = 0; place < runs.size(); ++place) {
    if (!runs[place]) continue;
    const SqlTask& task = workload_.tasks[place];
    auto result = run_task(place, request, memory).at(task.where);
    if (!result) return std::move(result.error()).with_detail("in the task " + task.name);
    results.push_back(std::move(*result));
  }
  return results;
}

Result<TaskResult> TaskRunner::run_task(std::size_t place, const Request& request,
                                        MemoryAccount& memory) {
  stream::PreparedSelect& select = *TRY(prepare(place));
  std::vector<std::string> scratch;
  TRY(bind_parameters(select.statement, request, scratch));
  TaskResult result{&workload_.tasks[place], select.bound->results.column_names()};
  // To its SQL, a run happens at the end of its window.
  const Instant now = request.window ? request.window->end : Instant{};
  Status ran = tables_.run(select, now, warnings_, [&](doc::Value row) {
    return memory.charge(result.rows.emplace_back(row).footprint());
  });
  if (!ran) statements_[place].reset();  // It may have stopped between two rows.
  TRY(std::move(ran));

  Status applied = result.task->row_windows.apply(result.columns, result.rows,
                                                  select.bound->results.time_columns());
  // A `*` over a stream that nothing fed does not know its columns, so none can be called missing.
  if (!applied && !result.rows.empty()) return applied.error();
  if (!result.task->is_read_later) return result;
  stream::Relation table{.columns = select.bound->results.columns,
                         .extent = stream::Relation::Extent::Declared};
  for (std::size_t i = table.columns.size(); i < result.columns.size(); ++i)
    table.columns.push_back({result.columns[i]});
  TRY(tables_.load(result.task->result_table(), {std::move(table), result.rows}, {}));
  return result;
}

}  // namespace flowsim::workload
