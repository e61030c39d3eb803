#include "jobs/workload/workload.hpp"

#include <doctest/doctest.h>

#include "data/doc/json_writer.hpp"
#include "support/check.hpp"

namespace flowsim::workload {
namespace {

/// Writes down what it is given, a line each.
struct RecordingSink final : Sink {
  void report(const Diagnostics& diagnostics) override {
    for (const Diagnostic& diagnostic : diagnostics.all()) log += diagnostic.code + "\n";
  }
  Status add_planned_window(const Window& window) override {
    log += format_instant(window.start) + "\n";
    return {};
  }
  Status add_task_result(const TaskResult& result, const std::optional<Window>&) override {
    for (const doc::Document& row : result.rows) log += doc::to_json(row.root()) + "\n";
    return {};
  }
  void add_recorded_run(const RunRecord& run) override { log += run.workload + "\n"; }
  Status flush() override { return {}; }

  std::string log;
};

/// A workload that selects `columns` from the rides of each half minute.
test::MemoryFiles half_minutely(const std::string& columns) {
  return {{"w.yaml",
           "name: w\n"
           "policy: {Interval: {every: 30s}}\n"
           "workflow: {data_windows: true}\n"
           "tasks:\n"
           "  - name: t\n"
           "    sql: SELECT " +
               columns + " FROM rides WHERE at >= :__window_start AND at < :__window_end\n"}};
}

/// The minute has one ride of 2 km in its first half, and rides of 5 and 4 km in its second.
Options over_first_minute(Action action) {
  Options options{.action = action, .file = "w.yaml"};
  options.from = *parse_rfc3339("2025-03-03T08:00:00Z");
  options.to = *parse_rfc3339("2025-03-03T08:01:00Z");
  options.input.files = {{FLOWSIM_ROOT "/tests/golden/query/rides.jsonl", "rides"}};
  return options;
}

std::string log_of(const FileSource& files, const Options& options, Ending expected) {
  RecordingSink sink;
  CHECK(test::must(perform(files, options, sink)) == expected);
  return sink.log;
}

TEST_CASE("a backfill runs each planned window, and a run takes its bounds as one") {
  const auto files = half_minutely("sum(km) AS km");
  CHECK(log_of(files, over_first_minute(Action::Plan), Ending::Succeeded) ==
        "2025-03-03T08:00:00Z\n2025-03-03T08:00:30Z\n");
  CHECK(log_of(files, over_first_minute(Action::Backfill), Ending::Succeeded) ==
        "{\"km\":2}\n{\"km\":9}\n");
  CHECK(log_of(files, over_first_minute(Action::Run), Ending::Succeeded) == "{\"km\":11}\n");
}

TEST_CASE("a backfill goes on after a window fails") {
  const auto files = half_minutely("json(iif(sum(km) = 2, 'oops', 1)) IS NULL AS missing");
  CHECK(log_of(files, over_first_minute(Action::Backfill), Ending::Failed) ==
        "sql-error\n{\"missing\":0}\n");
}

TEST_CASE("a workload with data windows does not run without one") {
  CHECK(log_of(half_minutely("km"), {.file = "w.yaml"}, Ending::NeedsWindow).empty());
}

TEST_CASE("a missing parameter is found before the input is opened") {
  Options options = over_first_minute(Action::Backfill);
  options.input.files = {{"no-such-file.jsonl", "rides"}};
  RecordingSink sink;
  CHECK(test::fault_of(perform(half_minutely(":rate"), options, sink)) ==
        "w.yaml:6:17: unknown-parameter");
}

}  // namespace
}  // namespace flowsim::workload
