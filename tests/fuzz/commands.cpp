#include <chrono>
#include <string>

#include "cli/render/query.hpp"
#include "cli/render/workload.hpp"
#include "fuzz/targets.hpp"
#include "jobs/query/compile/compare.hpp"
#include "support/memory_files.hpp"

namespace flowsim::fuzz {
namespace {

/// Gives a job's options their input, and limits that keep each try short.
template <typename Options>
Options over_rides() {
  const std::string rides = FLOWSIM_ROOT "/tests/golden/query/rides.jsonl";
  require(disk().exists(rides), "the input is there");
  Options options;
  options.input.files = {{rides, "rides"}};
  options.limits.steps = 2000;
  options.limits.memory_bytes = 16 << 20;
  return options;
}

// This and `try_workload` use the real printers, so that whatever a job gives is also rendered.
void run_script(const FileSource& files, const std::string& windows) {
  auto options = over_rides<query::Options>();
  options.file = "script.sql";
  options.windows = windows;
  options.input.time_fields = {{"", *doc::Pointer::parse("/at")}};
  options.clock.advance = std::chrono::seconds{2};
  cli::Console console;
  cli::QueryPrinter printer{"jsonl", console};
  const auto report = query::run(files, options, printer);
  if (report) {
    require_sound(report->diagnostics);
    require(report->is_valid || !report->is_streamable, "only a valid script is streamable");
  } else {
    require_sound(report.error());
  }
}

constexpr const char* kRidesCatalog = R"(
collections:
  city/rides:
    key: [/at, /dock]
    schema:
      type: object
      required: [at, dock]
      properties:
        at: {type: string, format: date-time}
        dock: {type: string}
        km: {type: [number, "null"]}
        paid: {type: boolean}
        note: {type: [string, "null"]}
        tags: {type: array}
        bike: {type: object, properties: {gears: {type: integer}}}
)";

}  // namespace

void try_query(std::string_view bytes) {
  run_script(test::MemoryFiles{{"script.sql", std::string{bytes}}}, "");
}

void try_row_windows(std::string_view bytes) {
  run_script(test::MemoryFiles{{"script.sql", "SELECT at, dock, km, paid, note, tags FROM rides"},
                               {"windows.yaml", std::string{bytes}}},
             "windows.yaml");
}

// All of `compile` but the writing of its files.
void try_compile(std::string_view bytes) {
  const test::MemoryFiles files{{"flow.yaml", kRidesCatalog}, {"query.sql", std::string{bytes}}};
  auto options = over_rides<query::compile::Options>();
  options.file = "query.sql";
  options.source = "flow.yaml";
  options.name = "city/compiled";
  options.out = "compiled";
  options.input.files.front().collection = "city/rides";
  for (const auto form : {stream::lower::Form::Closing, stream::lower::Form::Totals}) {
    options.form = form;
    Diagnostics diagnostics;
    const auto draft = query::compile::make_draft(files, options, diagnostics);
    require(draft.has_value() != diagnostics.has_errors(), "a query is compiled, or has an error");
    if (draft) collect(query::compile::compare(*draft, options, {}, diagnostics), diagnostics);
    require_sound(diagnostics);
  }
}

void try_workload(std::string_view bytes) {
  auto options = over_rides<workload::Options>();
  options.action = workload::Action::Backfill;
  options.file = "workload.yaml";
  options.from = *parse_rfc3339("2025-03-03T08:00:00Z");
  options.to = *parse_rfc3339("2025-03-03T08:02:00Z");
  cli::Console console;
  cli::WorkloadPrinter printer{console};
  const auto ending =
      workload::perform(test::MemoryFiles{{options.file, std::string{bytes}}}, options, printer);
  if (ending) {
    require(*ending != workload::Ending::NeedsWindow, "a backfill has windows of its own");
  } else {
    require_sound(ending.error());
  }
}

}  // namespace flowsim::fuzz
