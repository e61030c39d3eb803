#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/watched_files.hpp"
#include "cli/render/html/report.hpp"
#include "cli/render/reports/formats.hpp"
#include "jobs/test/suite.hpp"

namespace flowsim::cli {
namespace {

struct TestFlags {
  std::vector<std::string> sources;
  /// These are 0 unless given.
  std::uint64_t shards = 0;
  std::uint64_t splits = 0;
  std::uint64_t default_shards = 1;
  std::string format = "text";
  std::string junit;
  std::string report;
  bool watch = false;
  testing::SuiteOptions job;
};

Status take_min_coverage(testing::SuiteOptions& options, std::string_view text) {
  options.min_coverage =
      parse_number<double>(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
  if (options.min_coverage >= 0 && options.min_coverage <= 100) return {};
  return bad_flag_value(fmt::format("`{}` is not a percentage from 0 to 100", text));
}

Flags bug_finding_flags(testing::SuiteOptions& options) {
  return {
      number_flag("--chaos", 1, UINT32_MAX, options.chaos,
                  "Run each test N more times, making the choices that production is free to make"),
      number_flag("--chaos-seed", 1, UINT32_MAX, options.chaos_seed,
                  "Replay that one of the chaos runs"),
      switch_flag("--coverage", options.coverage,
                  "List the statements that no test gave an effect"),
      {"--min-coverage", "PERCENT", "Fail if a smaller share of statements is covered",
       [&options](const std::string& text) { return take_min_coverage(options, text); }},
  };
}

Flags test_flags(TestFlags& given) {
  testing::SuiteOptions& options = given.job;
  Flags flags{
      list_flag("PATTERN", "PATTERN", options.patterns,
                "Run only the tests whose names contain one of these")
          .offering(Flag::Offers::Tests),
      sources_flag(given.sources),
      switch_flag(
          "--skip-unsupported", options.run.skip_unsupported,
          "Skip, rather than fail, tests that need a connector, or a runtime that is missing"),
      switch_flag("--update", options.update, "Rewrite failing expectations to what was found"),
      switch_flag("--watch", given.watch, "Run again whenever a file of the catalog changes"),
      format_flag(given.format),
      text_flag("--junit", "FILE", given.junit, "Also write a JUnit report")
          .offering(Flag::Offers::Files)
          .under(Head::Output),
      report_flag(given.report),
      shards_flag(given.shards),
      seed_flag(options.run.seed),
      jobs_flag(options.jobs),
      number_flag("--splits", 1, 1024, given.splits, "Another name for --shards")
          .under(Head::Flowctl),
  };
  append(flags, under(Head::Debugging, bug_finding_flags(options)));
  append(flags, limit_flags(options.run.limits));
  append(flags, module_flags(options.run.limits));
  return flags;
}

/// Prints each result as it comes, so that a long run shows its progress.
class SuitePrinter final : public testing::SuiteListener {
 public:
  SuitePrinter(const ReportFormat& format, Console& console) : format_{format}, console_{console} {}

  void on_diagnostic(const Diagnostic& diagnostic) override {
    if (Console::is_reminder(diagnostic)) return console_.report(diagnostic);
    format_.print_diagnostic(diagnostic, console_);
  }
  void on_update(const testing::UpdatedFile& file) override {
    console_.tell(
        fmt::format("updated {} in {}\n", count_of(file.steps, "step"), printable_line(file.path)));
  }
  void on_test(const testing::TestResult& test) override {
    format_.print_test(test, console_);
    for (const std::string& line : test.logs) console_.tell(printable_line(line) + "\n");
    // The console keeps a failed write, and reports it at the end.
    static_cast<void>(console_.flush_if_full());
  }

 private:
  ReportFormat format_;
  Console& console_;
};

Status write_reports(const TestFlags& given, const testing::SuiteResult& suite) {
  if (!given.junit.empty()) TRY(replace_file(given.junit, render_junit(suite)));
  if (!given.report.empty()) TRY(replace_file(given.report, render_html(suite)));
  return {};
}

Exit run_tests_once(const TestFlags& given, const FileSource& files, Console& console) {
  testing::SuiteOptions options = given.job;
  options.catalogs = catalog_paths(given.sources);
  const std::uint64_t shards = std::max(given.shards, given.splits);
  options.run.shards = static_cast<std::uint32_t>(shards != 0 ? shards : given.default_shards);
  options.run.records = !given.report.empty();

  const ReportFormat format = report_format(given.format);
  SuitePrinter printer{format, console};
  const testing::SuiteResult suite = testing::run_suite(files, options, printer);
  format.print_summary(suite, console);
  if (const Status written = write_reports(given, suite); !written)
    return console.conclude(written);
  if (suite.too_little_tested) console.report(*suite.too_little_tested);
  return suite.passed() ? Exit::Fine : Exit::Failed;
}

/// Runs the tests after every change, until it is interrupted, or its report cannot be written.
Exit watch_tests(const TestFlags& given, Console& console) {
  WatchedFiles files;
  while (true) {
    run_tests_once(given, files, console);
    if (const Status written = console.flush(); !written) return console.conclude(written);
    console.tell("watching for changes; Ctrl-C ends\n\n");
    files.wait_for_change();
  }
}

Exit run_tests(const TestFlags& given, Console& console) {
  const testing::SuiteOptions& options = given.job;
  if (options.update && (options.chaos != 0 || options.chaos_seed != 0)) {
    return misused(console, "--update cannot be used under chaos, which has no one result",
                   "update first, then run --chaos");
  }
  if (given.shards != 0 && given.splits != 0) {
    return misused(console, "--splits is another name for --shards", "give one of them");
  }
  return given.watch ? watch_tests(given, console) : run_tests_once(given, disk(), console);
}

/// `test` on flags that already hold their defaults.
Command command_on(const std::shared_ptr<TestFlags>& options) {
  return {.name = "test",
          .summary = "Run a catalog's tests",
          .flags = test_flags(*options),
          .examples = {"flowsim test --watch", "flowsim test --chaos 50 --junit report.xml"},
          .run = [options](Console& console) { return run_tests(*options, console); }};
}

}  // namespace

Command test_command() { return command_on(std::make_shared<TestFlags>()); }

Command raw_test_command() {
  auto options = std::make_shared<TestFlags>();
  options->default_shards = 2;
  Command command = command_on(options);
  command.summary = "Run a catalog's tests on two shards, as flowctl does";
  command.examples = {"flowsim raw test --source flow.yaml --splits 3"};
  flag_named(command.flags, "--shards").help = "Split each derivation over N shards (default: 2)";
  command.flags.push_back(inert_flag("--network", "NAME"));
  return command;
}

}  // namespace flowsim::cli
