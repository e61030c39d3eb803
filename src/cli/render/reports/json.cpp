#include <nlohmann/json.hpp>

#include "cli/render/diagnostic.hpp"
#include "cli/render/reports/formats.hpp"
#include "cli/render/reports/test_result.hpp"

namespace flowsim::cli {
namespace {

void add_place(const Location& where, nlohmann::ordered_json& object) {
  object["file"] = as_utf8(where ? where.file->path() : "");
  object["line"] = where.line();
}

nlohmann::ordered_json coverage_as_json(const testing::CoverageReport& coverage) {
  auto missed = nlohmann::ordered_json::array();
  for (const Location& where : coverage.missed) add_place(where, missed.emplace_back());
  return {{"covered", coverage.covered}, {"statements", coverage.total()}, {"missed", missed}};
}

void print_json_summary(const testing::SuiteResult& suite, Console& console) {
  nlohmann::ordered_json report;
  report["tests"] = nlohmann::ordered_json::array();
  for (const testing::TestResult& test : suite.tests) {
    nlohmann::ordered_json entry{{"name", as_utf8(test.name)},
                                 {"status", status_of(test.verdict)},
                                 {"message", as_utf8(full_message(test))}};
    add_place(test.where, entry);
    report["tests"].push_back(std::move(entry));
  }
  if (suite.coverage) report["coverage"] = coverage_as_json(*suite.coverage);
  std::vector<Diagnostic> diagnostics = suite.diagnostics;
  std::erase_if(diagnostics, Console::is_reminder);
  if (suite.too_little_tested) diagnostics.push_back(*suite.too_little_tested);
  report["diagnostics"] = nlohmann::ordered_json::parse(render_json_list(diagnostics));
  console.print(report.dump() + "\n");
}

void print_json_findings(const validation::Findings& findings, Console& console) {
  console.print(render_json(findings.diagnostics));
}

void print_json_fuzz(const testing::FuzzResult& result, Console& console) {
  std::vector<Diagnostic> all;
  all.reserve(result.findings.size());
  for (const testing::Finding& finding : result.findings) all.push_back(finding.diagnostic);
  for (const Diagnostic& other : result.diagnostics.sorted()) all.push_back(other);
  auto report = nlohmann::ordered_json::parse(render_json(all));
  for (std::size_t index = 0; index < result.findings.size(); ++index) {
    report["diagnostics"][index]["test"] = as_utf8(result.findings[index].test);
  }
  report["histories"] = result.histories;
  console.print(report.dump() + "\n");
}

}  // namespace

// Standard output holds one line of JSON and nothing else. So tests wait for the summary, and the
// faults in their catalog also go to standard error as text.
ReportFormat json_format() {
  return {.name = "json",
          .print_findings = print_json_findings,
          .print_diagnostic = text_format().print_diagnostic,
          .print_test = [](const testing::TestResult&, Console&) {},
          .print_summary = print_json_summary,
          .print_fuzz = print_json_fuzz};
}

}  // namespace flowsim::cli
