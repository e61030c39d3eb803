#include <algorithm>
#include <memory>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/common_flags.hpp"
#include "cli/render/test_report.hpp"

namespace flowsim::cli {
namespace {

struct TestOptions {
  std::vector<std::string> sources;
  std::vector<std::string> patterns;
  testing::RunOptions run;
  std::uint64_t jobs = 1;
};

bool is_wanted(const plan::Test& test, const std::vector<std::string>& patterns) {
  return patterns.empty() ||
         std::any_of(patterns.begin(), patterns.end(),
                     [&](const auto& pattern) { return contains(test.name(), pattern); });
}

void test_catalog(const plan::Plan& plan, const TestOptions& options,
                  std::vector<TestRecord>& records, Console& console) {
  std::vector<const plan::Test*> wanted;
  for (const plan::Test& test : plan.tests) {
    if (is_wanted(test, options.patterns)) wanted.push_back(&test);
  }
  sim::FieldWatch fields;
  map_in_order(
      wanted.size(), options.jobs,
      [&](std::size_t index) { return testing::run_test(plan, *wanted[index], options.run); },
      [&](const testing::Outcome& outcome) {
        fields.merge(outcome.fields);
        console.print(render(records.emplace_back(TestRecord::of(outcome)), console.out_palette()));
        static_cast<void>(console.flush_if_full());
      });
  Diagnostics warnings;
  fields.report(warnings);
  console.report(warnings);
}

Exit run_tests(const TestOptions& options, Console& console) {
  std::vector<TestRecord> records;
  bool all_loaded = true;
  for (const std::string& path : catalog_paths(options.sources)) {
    const auto plan = load_plan(path, options.run.limits, console);
    if (plan) test_catalog(*plan, options, records, console);
    all_loaded = all_loaded && plan;
  }
  if (!all_loaded && records.empty()) return Exit::Failed;
  console.print(render_tally(records));
  if (count_tests(records, testing::Verdict::Skipped) == records.size()) {
    return console.conclude(error("no-tests", {}, "no test ran"));
  }
  return all_loaded && count_tests(records, testing::Verdict::Failed) == 0 ? Exit::Fine
                                                                           : Exit::Failed;
}

}  // namespace

Command test_command() {
  auto options = std::make_shared<TestOptions>();
  Flags flags{
      list_flag("PATTERN", "PATTERN", options->patterns,
                "Run only the tests whose names contain one of these")
          .offering(Flag::Offers::Tests),
      sources_flag(options->sources),
      switch_flag("--skip-unsupported", options->run.skip_unsupported,
                  "Skip, rather than fail, tests that need a TypeScript, Python or connector "
                  "derivation"),
      seed_flag(options->run.seed),
      jobs_flag(options->jobs),
  };
  append(flags, limit_flags(options->run.limits));
  return {.name = "test",
          .summary = "Run a catalog's tests",
          .flags = std::move(flags),
          .examples = {"flowsim test", "flowsim test expiry --source app"},
          .run = [options](Console& console) { return run_tests(*options, console); }};
}

}  // namespace flowsim::cli
