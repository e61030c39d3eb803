#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/render/reports/formats.hpp"
#include "cli/render/reports/test_result.hpp"

namespace flowsim::cli {
namespace {

void print_text_diagnostic(const Diagnostic& diagnostic, Console& console) {
  console.report(diagnostic);
}

void print_text_findings(const validation::Findings& findings, Console& console) {
  for (const Diagnostic& found : findings.diagnostics) console.report(found);
  console.print(fmt::format("{}, {}\n", count_of(findings.count(Severity::Error), "error"),
                            count_of(findings.count(Severity::Warning), "warning")));
}

void print_text_test(const testing::TestResult& test, Console& console) {
  console.print(render(test, console.out_palette()));
}

void print_text_summary(const testing::SuiteResult& suite, Console& console) {
  using testing::Verdict;
  // "0 passed, 0 failed" would read as good news under the errors that kept every test from
  // running.
  if (!suite.errors.empty() && suite.tests.empty()) return;
  if (const auto& coverage = suite.coverage) {
    console.print(
        fmt::format("coverage: {} of {} statements\n", coverage->covered, coverage->total()));
    for (const Location& missed : coverage->missed) {
      console.print(fmt::format("  not covered: {}\n", printable_line(missed.file_and_line())));
    }
  }
  const std::size_t skipped = suite.count(Verdict::Skipped);
  console.print(fmt::format("{} passed, {} failed{}\n", suite.count(Verdict::Passed),
                            suite.count(Verdict::Failed),
                            skipped > 0 ? fmt::format(", {} skipped", skipped) : ""));
}

}  // namespace

ReportFormat text_format() {
  return {.name = "text",
          .print_findings = print_text_findings,
          .print_diagnostic = print_text_diagnostic,
          .print_test = print_text_test,
          .print_summary = print_text_summary};
}

}  // namespace flowsim::cli
