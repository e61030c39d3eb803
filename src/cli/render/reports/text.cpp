#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/render/diagnostic.hpp"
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
  console.print(tally_of(suite) + "\n");
}

void print_text_fuzz(const testing::FuzzResult& result, Console& console) {
  for (const testing::Finding& finding : result.findings) {
    console.print(render(finding.diagnostic, console.out_palette()));
    // Indented so that it can be pasted under `tests:`.
    console.print(
        fmt::format("\n  {}\n\n", replace_all(printable(trim(finding.test)), "\n", "\n  ")));
  }
  console.report(result.diagnostics);
  console.print(fuzz_summary(result));
}

}  // namespace

std::string tally_of(const testing::SuiteResult& suite) {
  using testing::Verdict;
  const std::size_t skipped = suite.count(Verdict::Skipped);
  return fmt::format("{} passed, {} failed{}", suite.count(Verdict::Passed),
                     suite.count(Verdict::Failed),
                     skipped > 0 ? fmt::format(", {} skipped", skipped) : "");
}

std::string fuzz_summary(const testing::FuzzResult& result) {
  if (result.histories == 0) return "";
  return fmt::format("{} {}, {}\n", result.histories,
                     result.histories == 1 ? "history" : "histories",
                     count_of(result.findings.size(), "finding"));
}

ReportFormat text_format() {
  return {.name = "text",
          .print_findings = print_text_findings,
          .print_diagnostic = print_text_diagnostic,
          .print_test = print_text_test,
          .print_summary = print_text_summary,
          .print_fuzz = print_text_fuzz};
}

}  // namespace flowsim::cli
