#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/render/console.hpp"
#include "jobs/test/fuzz/fuzz.hpp"
#include "jobs/test/suite.hpp"
#include "jobs/validate/validate.hpp"

/// The reports of `validate`, `test` and `fuzz`. Each value of --format is a file in this folder
/// and a line in the table of formats.cpp. In every one of them, users' text stays text.
namespace flowsim::cli {

struct ReportFormat {
  /// As --format spells it.
  std::string_view name;
  /// All that `validate` prints.
  void (*print_findings)(const validation::Findings& findings, Console& console);

  /// `test` prints as it goes: each fault in a catalog, each test as it ends, and then a summary.
  void (*print_diagnostic)(const Diagnostic& diagnostic, Console& console);
  void (*print_test)(const testing::TestResult& test, Console& console);
  void (*print_summary)(const testing::SuiteResult& suite, Console& console);

  void (*print_fuzz)(const testing::FuzzResult& result, Console& console);
};

/// Such as "3 passed, 1 failed".
std::string tally_of(const testing::SuiteResult& suite);
/// The last line of `fuzz`. It is empty if an error kept the search from starting.
std::string fuzz_summary(const testing::FuzzResult& result);

ReportFormat text_format();
ReportFormat json_format();
ReportFormat github_format();

std::vector<std::string> report_format_names();
/// `name` must be one of those.
ReportFormat report_format(std::string_view name);

/// The file that --junit writes. A catalog that did not load, or a run that tested too little, is a
/// case with an error, so that the file never reads as a pass.
std::string render_junit(const testing::SuiteResult& suite);

}  // namespace flowsim::cli
