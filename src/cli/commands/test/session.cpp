#include "cli/commands/test/session.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/render/diagnostic.hpp"
#include "cli/render/test_formats.hpp"
#include "jobs/test/chaos.hpp"
#include "jobs/test/update.hpp"

namespace flowsim::cli {
namespace {

std::string shell_word(const std::string& text) {
  const bool is_plain = std::all_of(text.begin(), text.end(), [](char c) {
    return is_letter(c) || is_digit(c) || contains("/._-", {&c, 1});
  });
  return is_plain ? text : shell_quoted(text);
}

std::string replay_command(const plan::Plan& plan, const testing::Outcome& outcome,
                           std::uint64_t seed) {
  std::string command = "flowsim test " + shell_word(outcome.test->name());
  const std::string& source = plan.catalog->root_path;
  if (source != "flow.yaml") command += " --source " + shell_word(source);
  if (seed != 0) command += fmt::format(" --seed {}", seed);
  return fmt::format("{} --chaos-seed {}", command, *outcome.chaos_seed);
}

}  // namespace

TestSession::TestSession(const TestOptions& options, const FileSource& files, Console& console)
    : options_{options}, files_{files}, console_{console}, run_options_{options.run} {
  run_options_.shards = static_cast<std::uint32_t>(options.shards);
  if (options.coverage) coverage_.emplace();
}

Exit TestSession::run() && {
  for (const std::string& path : catalog_paths(options_.sources)) {
    if (options_.update && !update(path)) continue;
    if (const auto plan = load(path)) run_catalog(*plan);
  }
  print_summary();
  if (!options_.junit.empty()) {
    const Status written = replace_file(options_.junit, render_junit(records_, errors_));
    if (!written) return console_.conclude(written);
  }
  if (!errors_.empty() || console_.conclude(check_enough_ran()) != Exit::Fine) return Exit::Failed;
  return count_tests(records_, testing::Verdict::Failed) == 0 ? Exit::Fine : Exit::Failed;
}

void TestSession::report(const Diagnostics& diagnostics) {
  for (const Diagnostic& one : diagnostics.sorted()) {
    if (one.severity == Severity::Error) errors_.push_back(one);
    if (options_.format == "github") {
      console_.print(render_annotation(one.severity, one.where, one.code, full_message(one)));
    } else {
      console_.report(one);
    }
  }
}

std::optional<plan::Plan> TestSession::load(const std::string& path) {
  plan::Compiled compiled = plan::compile(files_, path, run_options_.limits);
  report(compiled.diagnostics);
  if (compiled.diagnostics.has_errors()) return std::nullopt;
  return std::move(compiled.plan);
}

std::vector<const plan::Test*> TestSession::wanted_tests(const plan::Plan& plan) const {
  const auto& patterns = options_.patterns;
  std::vector<const plan::Test*> wanted;
  for (const plan::Test& test : plan.tests) {
    const auto matches = [&](const std::string& pattern) { return contains(test.name(), pattern); };
    if (patterns.empty() || std::any_of(patterns.begin(), patterns.end(), matches))
      wanted.push_back(&test);
  }
  return wanted;
}

bool TestSession::update(const std::string& path) {
  const plan::Compiled compiled = plan::compile(files_, path, run_options_.limits);
  // Loading it again for the run reports its errors.
  if (compiled.diagnostics.has_errors()) return true;
  Diagnostics refusal;
  const auto updated = collect(
      testing::update_expectations(compiled.plan, wanted_tests(compiled.plan), run_options_),
      refusal);
  report(refusal);
  if (!updated) return false;
  for (const auto& [file, steps] : *updated) {
    console_.tell(fmt::format("updated {} in {}\n", count_of(steps, "step"), printable_line(file)));
  }
  return true;
}

void TestSession::run_catalog(const plan::Plan& plan) {
  const auto wanted = wanted_tests(plan);
  const std::uint64_t first_seed = std::max<std::uint64_t>(options_.chaos_seed, 1);
  const std::uint64_t last_seed = options_.chaos_seed != 0 ? options_.chaos_seed : options_.chaos;
  std::vector<testing::Coverage> covered(wanted.size());
  sim::FieldWatch fields;
  map_in_order(
      wanted.size(), options_.jobs,
      [&](std::size_t index) {
        testing::RunOptions options = run_options_;
        if (coverage_) options.observers.push_back(&covered[index]);
        return testing::run_test_under_chaos(plan, *wanted[index], options, first_seed, last_seed);
      },
      [&](const testing::Outcome& outcome) {
        fields.merge(outcome.fields);
        record(plan, outcome);
      });

  Diagnostics warnings;
  fields.report(warnings);
  report(warnings);
  if (!coverage_) return;
  testing::Coverage all;
  for (const testing::Coverage& one : covered) all.merge(one);
  all.tally(plan, *coverage_);
}

void TestSession::record(const plan::Plan& plan, const testing::Outcome& outcome) {
  TestRecord& test = records_.emplace_back(TestRecord::of(outcome));
  if (outcome.chaos_seed) {
    test.remarks.push_back("replay it with: " + replay_command(plan, outcome, run_options_.seed));
  }
  if (options_.format == "text") console_.print(render(test, console_.out_palette()));
  if (options_.format == "github") console_.print(render_for_github(test));
  static_cast<void>(console_.flush_if_full());
}

void TestSession::print_summary() {
  if (options_.format == "json") return console_.print(render_json(records_, coverage_));
  if (!errors_.empty() && records_.empty()) return;
  if (coverage_) {
    console_.print(
        fmt::format("coverage: {} of {} statements\n", coverage_->covered, coverage_->total()));
    for (const Location& missed : coverage_->missed) {
      console_.print(fmt::format("  not covered: {}\n", printable_line(missed.file_and_line())));
    }
  }
  console_.print(render_tally(records_));
}

Status TestSession::check_enough_ran() const {
  if (count_tests(records_, testing::Verdict::Skipped) == records_.size()) {
    return error("no-tests", {}, "no test ran");
  }
  if (!options_.min_coverage ||
      100.0 * static_cast<double>(coverage_->covered) >=
          *options_.min_coverage * static_cast<double>(coverage_->total())) {
    return {};
  }
  return error("low-coverage", {}, fmt::format("coverage is below {}%", *options_.min_coverage))
      .with_hint("add tests that reach the statements listed");
}

}  // namespace flowsim::cli
