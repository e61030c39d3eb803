#include "jobs/test/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "jobs/test/chaos.hpp"
#include "jobs/test/shared_instances.hpp"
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
    if (result_.errors.empty()) result_.too_little_tested = find_shortfall();
    return std::move(result_);
  }

 private:
  void report(const Diagnostics& diagnostics) {
    for (const Diagnostic& one : diagnostics.sorted()) {
      if (one.severity == Severity::Error) result_.errors.push_back(one);
      listener_.on_diagnostic(one);
    }
  }

  std::vector<const plan::Test*> wanted_tests(const plan::Plan& plan) const {
    const auto& patterns = options_.patterns;
    std::vector<const plan::Test*> wanted;
    for (const plan::Test& test : plan.tests) {
      const auto matches = [&](const std::string& pattern) { return contains(test.name, pattern); };
      if (patterns.empty() || std::any_of(patterns.begin(), patterns.end(), matches))
        wanted.push_back(&test);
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

  void run_tests(const plan::Plan& plan) {
    const auto wanted = wanted_tests(plan);
    const auto failing_in_flow = run_on_shared_instances(plan, wanted, options_.run);
    // Each test has an observer of its own, since tests run on several threads.
    std::vector<Coverage> covered(wanted.size());
    const auto run_one = [&](std::size_t index) {
      RunOptions options = options_.run;
      if (result_.coverage) options.observers.push_back(&covered[index]);
      TestResult result = run_test_under_chaos(plan, *wanted[index], options, chaos_seeds());
      const auto in_flow = failing_in_flow.find(result.name);
      if (result.verdict != Verdict::Passed || in_flow == failing_in_flow.end()) return result;
      return in_flow->second;
    };
    sim::FieldWatch fields;
    Diagnostics warnings;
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
    report(warnings);
    if (!result_.coverage) return;
    Coverage all;
    for (const Coverage& one : covered) all.merge(one);
    all.tally(plan, *result_.coverage);
  }

  std::optional<Diagnostic> find_shortfall() const {
    if (result_.count(Verdict::Skipped) == result_.tests.size()) {
      return error("no-tests", {}, "no test ran");
    }
    if (!options_.min_coverage || !result_.coverage) return std::nullopt;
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
