#include "jobs/workload/clock_use.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "engines/stream/streaming/definition.hpp"

namespace flowsim::workload {
namespace {

using stream::Node;

bool is_time_column(const Node& node) {
  return node.is(Node::Kind::Column) && equal_ignoring_case(node.name, stream::kTimeColumn);
}

/// The task at `place`, and all that it needs, directly or not.
std::vector<const SqlTask*> with_needed_tasks(const Workload& workload, std::size_t place) {
  std::vector<const SqlTask*> tasks;
  std::set<std::size_t> wanted{place};
  for (std::size_t next = place + 1; next-- > 0;) {
    if (!wanted.contains(next)) continue;
    tasks.push_back(&workload.tasks[next]);
    wanted.insert(tasks.back()->needs.begin(), tasks.back()->needs.end());
  }
  return tasks;
}

/// Whether it gives the name to a time of its own, as in `at AS _tp_time`.
bool defines_time_column(const SqlTask* task) {
  bool defines = false;
  walk(*task->select.select, [&](const Node& node) {
    if (node.is(Node::Kind::ResultColumn) && node.name == stream::kTimeColumn &&
        !is_time_column(node.children.front()))
      defines = true;
    return true;
  });
  return defines;
}

/// The streams in the FROM of the innermost SELECT around `column` that it could belong to.
std::set<std::string> streams_beside(const Node& column, const SqlTask& task,
                                     const Workload& workload) {
  const Node* from = nullptr;
  walk(*task.select.select, [&](const Node& node) {
    if (node.is(Node::Kind::Core) && node.holds(column)) from = node.find(Node::Kind::From);
    return node.holds(column);
  });
  std::set<std::string> streams;
  if (from == nullptr) return streams;
  for (const Node* table : from->find_all(Node::Kind::Table)) {
    const bool is_stream =
        workload.inputs.contains(table->name) && !task.select.stand_ins.contains(table);
    const bool is_named = equal_ignoring_case(column.qualifier, table->name) ||
                          equal_ignoring_case(column.qualifier, table->alias);
    if (is_stream && (column.qualifier.empty() || is_named)) streams.insert(table->name);
  }
  return streams;
}

std::set<std::string> streams_read_by(const std::vector<const SqlTask*>& tasks,
                                      const Workload& workload) {
  std::set<std::string> streams;
  for (const SqlTask* task : tasks) {
    for (const std::string& table : task->select.tables()) {
      if (workload.inputs.contains(table)) streams.insert(table);
    }
  }
  return streams;
}

}  // namespace

std::optional<Diagnostic> find_untimed_read(const Workload& workload, std::size_t place,
                                            const std::set<std::string>& untimed) {
  const SqlTask& task = workload.tasks[place];
  const std::vector<const SqlTask*> tasks = with_needed_tasks(workload, place);
  if (std::any_of(tasks.begin(), tasks.end(), defines_time_column)) return std::nullopt;

  std::optional<Diagnostic> fault;
  walk(*task.select.select, [&](const Node& node) {
    if (fault || !is_time_column(node)) return !fault;
    std::set<std::string> streams = streams_beside(node, task, workload);
    // It comes through a subquery or an earlier task, so any stream behind them may supply it.
    if (streams.empty()) streams = streams_read_by(tasks, workload);
    if (streams.empty() ||
        !std::includes(untimed.begin(), untimed.end(), streams.begin(), streams.end()))
      return true;
    fault = error("clock-never-moved", task.select.script->locate(node),
                  fmt::format("this reads the clock, which never moved for the rows of `{}`",
                              *streams.begin()))
                .with_hint("pass --time-field, or read a time column of the stream");
    return false;
  });
  return fault;
}

}  // namespace flowsim::workload
