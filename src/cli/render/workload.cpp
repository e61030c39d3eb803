#include "cli/render/workload.hpp"

#include <fmt/core.h>

#include <string>

#include "cli/render/diagnostic.hpp"
#include "engines/stream/bind/column_type.hpp"

// These lines are put together as text, because they hold JSON that is already written: rows, and
// the parameters in a store. A JSON library would spell some of their numbers differently.

namespace flowsim::cli {
namespace {

/// Two members of an object.
std::string window_members(const std::optional<workload::Window>& window) {
  if (!window) return R"("window_end":null,"window_start":null)";
  return fmt::format(R"("window_end":"{}","window_start":"{}")", stream::format_bound(window->end),
                     stream::format_bound(window->start));
}

std::string string_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

}  // namespace

Status WorkloadPrinter::add_planned_window(const workload::Window& window) {
  console_.print("{" + window_members(window) + "}\n");
  return console_.flush_if_full();
}

Status WorkloadPrinter::add_task_result(const workload::TaskResult& result,
                                        const std::optional<workload::Window>& window) {
  const std::string ending =
      ",\"task\":" + json_string(result.task->name) + "," + window_members(window) + "}\n";
  rows_.begin(result.columns);
  for (const doc::Document& row : result.rows) {
    console_.print("{\"row\":");
    rows_.write_json(row.root());
    console_.print(ending);
    TRY(console_.flush_if_full());
  }
  return {};
}

void WorkloadPrinter::add_recorded_run(const workload::RunRecord& run) {
  std::string& out = console_.held();
  out += "{\"id\":" + std::to_string(run.id);
  out += ",\"status\":" + json_string(run.succeeded ? "succeeded" : "failed");
  out += "," + window_members(run.window);
  out += ",\"workload\":" + json_string(run.workload);
  out += ",\"revision\":" + std::to_string(run.revision);
  out += ",\"parameters\":" + run.parameters;
  out += ",\"submission_id\":" + string_or_null(run.submission_id);
  out += ",\"rerun_of\":" + (run.rerun_of ? std::to_string(*run.rerun_of) : "null");
  out += ",\"tasks\":" + (run.tasks.empty() ? "null" : run.tasks);
  out += ",\"error\":" + string_or_null(run.error);
  out += "}\n";
}

}  // namespace flowsim::cli
