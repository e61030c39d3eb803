#include <chrono>
#include <string>

#include "cli/render/query.hpp"
#include "cli/render/workload.hpp"
#include "fuzz/targets.hpp"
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

}  // namespace

// These use the real printers, so that whatever a job gives is also rendered.

void try_query(std::string_view bytes) {
  auto options = over_rides<query::Options>();
  options.file = "script.sql";
  options.input.time_fields = {{"", *doc::Pointer::parse("/at")}};
  options.clock.advance = std::chrono::seconds{2};
  cli::Console console;
  cli::QueryPrinter printer{"jsonl", console};
  const auto report =
      query::run(test::MemoryFiles{{options.file, std::string{bytes}}}, options, printer);
  if (report) {
    require_sound(report->diagnostics);
    require(report->is_valid || !report->is_streamable, "only a valid script is streamable");
  } else {
    require_sound(report.error());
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
