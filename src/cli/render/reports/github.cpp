#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/render/diagnostic.hpp"
#include "cli/render/reports/formats.hpp"
#include "cli/render/reports/test_result.hpp"

namespace flowsim::cli {
namespace {

std::string escape_annotation(std::string_view text) {
  return replace_all(replace_all(printable(text), "%", "%25"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_annotation(text), ":", "%3A"), ",", "%2C");
}

/// One workflow command of GitHub Actions, which shows the message beside that line of the file.
std::string render_annotation(Severity severity, const Location& where, std::string_view title,
                              std::string_view message) {
  const std::string place =
      where ? fmt::format("file={},line={},col={},", escape_property(where.file->path()),
                          where.line(), where.column())
            : "";
  return fmt::format("::{} {}title={}::{}\n",
                     severity == Severity::Note ? "notice" : name_of(severity), place,
                     escape_property(title), escape_annotation(message));
}

void annotate_diagnostic(const Diagnostic& diagnostic, Console& console) {
  console.print(render_annotation(diagnostic.severity, diagnostic.where, diagnostic.code,
                                  full_message(diagnostic)));
}

void annotate_findings(const validation::Findings& findings, Console& console) {
  for (const Diagnostic& found : findings.diagnostics) annotate_diagnostic(found, console);
}

/// A failure is an annotation at its step. Any other test is a plain line in the log.
void annotate_test(const testing::TestResult& test, Console& console) {
  if (test.verdict == testing::Verdict::Failed) {
    console.print(render_annotation(Severity::Error, test.where, test.name, full_message(test)));
  } else {
    console.print(render(test, Palette{}));
  }
}

void annotate_fuzz(const testing::FuzzResult& result, Console& console) {
  for (const testing::Finding& finding : result.findings) {
    const Diagnostic& found = finding.diagnostic;
    console.print(render_annotation(found.severity, found.where, found.code,
                                    full_message(found) + "\n" + finding.test));
  }
  for (const Diagnostic& other : result.diagnostics.sorted()) annotate_diagnostic(other, console);
  console.print(fuzz_summary(result));
}

}  // namespace

ReportFormat github_format() {
  return {.name = "github",
          .print_findings = annotate_findings,
          .print_diagnostic = annotate_diagnostic,
          .print_test = annotate_test,
          .print_summary = text_format().print_summary,
          .print_fuzz = annotate_fuzz};
}

}  // namespace flowsim::cli
