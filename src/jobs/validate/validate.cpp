#include "jobs/validate/validate.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "engines/module/check/check.hpp"
#include "jobs/test/gaps.hpp"
#include "jobs/validate/baseline/baseline.hpp"
#include "jobs/validate/lint/lint.hpp"
#include "sim/plan/allow.hpp"
#include "sim/plan/compile.hpp"
#include "sim/plan/modules.hpp"

namespace flowsim::validation {
namespace {

std::vector<Diagnostic> check_catalog(const FileSource& files, const std::string& path,
                                      const Options& options) {
  plan::Compiled compiled = plan::compile(files, path, options.limits);
  // After an error, something may seem to be missing only because it did not compile.
  if (!compiled.diagnostics.has_errors()) {
    compiled.diagnostics.add(testing::gaps_in_catalog(compiled.plan));
    for (const plan::Test& test : compiled.plan.tests) {
      compiled.diagnostics.add(testing::gaps_in_test(compiled.plan, test));
    }
  }
  compiled.diagnostics.add(std::move(compiled.advice));
  compiled.diagnostics.add(lint::check(compiled.plan, options.limits));
  compiled.diagnostics.add(module::check_modules(plan::sound_modules(compiled.plan),
                                                 std::chrono::seconds{options.checker_seconds}));
  if (!options.baseline.empty()) {
    compiled.diagnostics.add(
        baseline::compare_with_baseline(files, compiled.plan, options.baseline, options.limits));
  }
  std::vector<Diagnostic> found = compiled.diagnostics.sorted();
  plan::drop_allowed(found, options.allowed, *compiled.plan.catalog);
  return found;
}

}  // namespace

std::size_t Findings::count(Severity severity) const {
  return std::count_if(diagnostics.begin(), diagnostics.end(),
                       [&](const Diagnostic& one) { return one.severity == severity; });
}

Findings validate(const FileSource& files, const Options& options) {
  Findings findings;
  for (const std::string& path : options.catalogs) {
    for (Diagnostic& found : check_catalog(files, path, options)) {
      findings.diagnostics.push_back(std::move(found));
    }
  }
  const bool fails_on_warnings = options.strict && findings.count(Severity::Warning) > 0;
  findings.passed = findings.count(Severity::Error) == 0 && !fails_on_warnings;
  return findings;
}

}  // namespace flowsim::validation
