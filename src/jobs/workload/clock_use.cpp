#include "jobs/workload/clock_use.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace flowsim::workload {
namespace {

using stream::Expression;

bool is_time_column(const Expression& expression) {
  return expression.is(Expression::Kind::Column) &&
         equal_ignoring_case(expression.name, stream::kTimeColumn);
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
  stream::for_each_select(*task->select.bound, [&](const stream::Select& select) {
    for (const stream::Core& core : select.cores) {
      for (const stream::ResultColumn& column : core.columns)
        defines = defines || (column.name == stream::kTimeColumn && !is_time_column(column.value));
    }
    return !defines;
  });
  return defines;
}

std::set<std::string> streams_read_by(const std::vector<const SqlTask*>& tasks,
                                      const Workload& workload) {
  std::set<std::string> streams;
  for (const SqlTask* task : tasks) {
    for (const stream::Source* source : task->select.stream_sources()) {
      if (workload.inputs.contains(source->name)) streams.insert(source->name);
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

  const auto sources = stream::sources_by_id(*task.select.bound);
  std::optional<Diagnostic> fault;
  const auto check = [&](const Expression& column) {
    if (fault || !is_time_column(column)) return;
    const stream::Source& source = *sources.at(column.source);
    // If it comes through a subquery or an earlier task, any stream behind them may supply it.
    const bool is_direct =
        source.kind == stream::Source::Kind::Stream && workload.inputs.contains(source.name);
    const std::set<std::string> streams =
        is_direct ? std::set{source.name} : streams_read_by(tasks, workload);
    if (streams.empty() ||
        !std::includes(untimed.begin(), untimed.end(), streams.begin(), streams.end()))
      return;
    fault = error("clock-never-moved", task.select.script->locate(*column.written),
                  fmt::format("this reads the clock, which never moved for the rows of `{}`",
                              *streams.begin()))
                .with_hint("pass --time-field, or read a time column of the stream");
  };
  stream::for_each_select(*task.select.bound, [&](const stream::Select& select) {
    stream::for_each_expression(select, check);
    return !fault;
  });
  return fault;
}

}  // namespace flowsim::workload
