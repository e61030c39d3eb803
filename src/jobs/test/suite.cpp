#include "jobs/test/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "jobs/test/chaos.hpp"
#include "jobs/test/fuzz/property.hpp"
#include "jobs/test/gaps.hpp"
#include "jobs/test/shared_instances.hpp"
#include "sim/plan/allow.hpp"
#include "sim/plan/compile.hpp"
#include "sim/plan/sqlite_caveats.hpp"

namespace flowsim::testing {
namespace {

class SuiteRunner {
 public:
  SuiteRunner(const FileSource& files, const SuiteOptions& options, SuiteListener& listener)
      : files_{files}, options_{options}, listener_{listener} {
    if (options.coverage || options.min_coverage) result_.coverage.emplace();
  }

  SuiteResult run() && {
    for (const std::string& path : options_.catalogs) {
      if (options_.update && !update(path)) continue;
      // After an update this reads the new files, so the report shows that they do pass.
      const plan::Compiled compiled = plan::compile(files_, path, options_.run.limits);
      report(compiled.diagnostics);
      if (compiled.diagnostics.has_errors()) continue;
      const plan::DerivationSet all(compiled.plan.derivations.size(), true);
      report(plan::sqlite_caveats(compiled.plan, all, options_.run.limits));
      run_tests(compiled.plan);
    }
    if (result_.errors.empty()) {
      // With no test at all, the shortfall says it once.
      if (!result_.tests.empty()) report(find_idle_requests());
      result_.too_little_tested = find_shortfall();
    }
    return std::move(result_);
  }

 private:
  void report(const Diagnostics& diagnostics) {
    for (const Diagnostic& one : diagnostics.sorted()) {
      if (one.severity == Severity::Error) result_.errors.push_back(one);
      result_.diagnostics.push_back(one);
      listener_.on_diagnostic(one);
    }
  }

  bool is_wanted(const std::string& name) const {
    const auto& patterns = options_.patterns;
    const auto matches = [&](const std::string& pattern) { return contains(name, pattern); };
    return patterns.empty() || std::any_of(patterns.begin(), patterns.end(), matches);
  }

  std::vector<const plan::Test*> wanted_tests(const plan::Plan& plan) const {
    std::vector<const plan::Test*> wanted;
    for (const plan::Test& test : plan.tests) {
      if (is_wanted(test.name)) wanted.push_back(&test);
    }
    return wanted;
  }

  /// False if it refused.
  bool update(const std::string& path) {
    const plan::Compiled compiled = plan::compile(files_, path, options_.run.limits);
    // Loading it again for the run reports its errors.
    if (compiled.diagnostics.has_errors()) return true;
    Diagnostics refusal;
    const auto updated = collect(
        update_expectations(compiled.plan, wanted_tests(compiled.plan), options_.run), refusal);
    report(refusal);
    if (!updated) return false;
    for (const UpdatedFile& file : *updated) listener_.on_update(file);
    return true;
  }

  ChaosSeeds chaos_seeds() const {
    if (options_.chaos_seed != 0) return {options_.chaos_seed, options_.chaos_seed};
    return {1, options_.chaos};
  }

  Diagnostics find_gaps(const plan::Plan& plan,
                        const std::vector<const plan::Test*>& wanted) const {
    Diagnostics gaps = gaps_in_catalog(plan);
    for (const plan::Test* test : wanted) gaps.add(gaps_in_test(plan, *test));
    for (const spec::Test& test : plan.catalog->tests) {
      if (!test.deleted || !is_wanted(test.name.value)) continue;
      gaps.add(note("no-tests", test.deleted,
                    fmt::format("{} did not run, since it is deleted", test.name.value)));
    }
    std::vector<Diagnostic> found = gaps.sorted();
    plan::drop_allowed(found, {}, *plan.catalog);
    Diagnostics not_allowed;
    for (Diagnostic& gap : found) not_allowed.add(std::move(gap));
    return not_allowed;
  }

  void run_tests(const plan::Plan& plan) {
    if (plan.tests.empty()) catalogs_without_tests_.push_back(plan.catalog->root_path);
    const auto wanted = wanted_tests(plan);
    const auto failing_in_flow = run_on_shared_instances(plan, wanted, options_.run);
    // Each test has an observer of its own, since tests run on several threads.
    std::vector<Coverage> covered(wanted.size());
    const auto run_one = [&](std::size_t index) {
      RunOptions options = options_.run;
      if (result_.coverage) options.observers.push_back(&covered[index]);
      const auto run = has_fuzz_step(*wanted[index]) ? run_property_test : run_test_under_chaos;
      TestResult result = run(plan, *wanted[index], options, chaos_seeds());
      const auto in_flow = failing_in_flow.find(result.name);
      if (result.verdict != Verdict::Passed || in_flow == failing_in_flow.end()) return result;
      return in_flow->second;
    };
    sim::FieldWatch fields;
    Diagnostics warnings = find_gaps(plan, wanted);
    const auto record = [&](TestResult test) {
      // What was seen of the fields refers to the plan, which the result outlives.
      fields.merge(std::exchange(test.fields, {}));
      warnings.add(test.warnings);
      listener_.on_test(test);
      result_.tests.push_back(std::move(test));
    };
    map_in_order(wanted.size(), options_.jobs, run_one, record);

    // A field is suspect only if no test at all gave it a value.
    fields.report(warnings);
    if (result_.coverage) {
      Coverage all;
      for (const Coverage& one : covered) all.merge(one);
      all.tally(plan, *result_.coverage, warnings);
    }
    report(warnings);
  }

  /// The catalogs and patterns that were asked for, and gave no test.
  Diagnostics find_idle_requests() const {
    Diagnostics idle;
    for (const std::string& path : catalogs_without_tests_) {
      idle.add(warning("no-tests", {}, fmt::format("{} has no test", path)));
    }
    for (const std::string& pattern : options_.patterns) {
      const auto matches = [&](const TestResult& test) { return contains(test.name, pattern); };
      if (std::any_of(result_.tests.begin(), result_.tests.end(), matches)) continue;
      idle.add(warning("no-tests", {}, fmt::format("no test's name contains `{}`", pattern)));
    }
    return idle;
  }

  std::optional<Diagnostic> find_shortfall() const {
    if (result_.count(Verdict::Skipped) == result_.tests.size()) {
      const bool has_none = result_.tests.empty() && options_.patterns.empty();
      return error("no-tests", {}, "no test ran")
          .with_hint(has_none ? "write one under `tests`, or try `flowsim fuzz`, which needs none"
                              : "");
    }
    if (!options_.min_coverage || !result_.coverage) return std::nullopt;
    if (result_.coverage->total() == 0) {
      return error("low-coverage", {}, "there was no statement to measure the coverage of")
          .with_hint("leave out --min-coverage");
    }
    const auto covered = static_cast<double>(result_.coverage->covered);
    const auto total = static_cast<double>(result_.coverage->total());
    if (100.0 * covered >= *options_.min_coverage * total) return std::nullopt;
    return error("low-coverage", {}, fmt::format("coverage is below {}%", *options_.min_coverage))
        .with_hint("add tests that reach the statements listed");
  }

  const FileSource& files_;
  const SuiteOptions& options_;
  SuiteListener& listener_;
  SuiteResult result_;
  std::vector<std::string> catalogs_without_tests_;
};

}  // namespace

std::size_t SuiteResult::count(Verdict verdict) const {
  return std::count_if(tests.begin(), tests.end(),
                       [&](const TestResult& test) { return test.verdict == verdict; });
}

bool SuiteResult::passed() const {
  return errors.empty() && !too_little_tested && count(Verdict::Failed) == 0;
}

SuiteResult run_suite(const FileSource& files, const SuiteOptions& options,
                      SuiteListener& listener) {
  return SuiteRunner{files, options, listener}.run();
}

}  // namespace flowsim::testing
