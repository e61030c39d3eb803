#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/render/diagnostic.hpp"
#include "cli/render/reports/formats.hpp"
#include "cli/render/reports/test_result.hpp"

namespace flowsim::cli {
namespace {

/// XML cannot hold control characters or U+FFFE and U+FFFF, even escaped.
std::string xml_text(std::string_view text) {
  std::string escaped = printable(text);
  for (const auto& [raw, safe] : {std::pair{"&", "&amp;"},
                                  {"<", "&lt;"},
                                  {">", "&gt;"},
                                  {"\"", "&quot;"},
                                  {"\xEF\xBF\xBE", "\\ufffe"},
                                  {"\xEF\xBF\xBF", "\\uffff"}}) {
    escaped = replace_all(escaped, raw, safe);
  }
  return escaped;
}

/// `outcome` is the element that holds the message, or empty for a pass.
std::string junit_case(std::string_view name, const Location& where, std::string_view outcome,
                       std::string_view message) {
  const std::string file = xml_text(where ? where.file->path() : "");
  const std::string start =
      fmt::format(R"(    <testcase name="{}" classname="{}" file="{}" line="{}")", xml_text(name),
                  file, file, where.line());
  if (outcome.empty()) return start + "/>\n";
  return fmt::format("{}>\n      <{} message=\"{}\">{}</{}>\n    </testcase>\n", start, outcome,
                     replace_all(xml_text(message), "\n", "&#10;"), xml_text(message), outcome);
}

}  // namespace

std::string render_junit(const testing::SuiteResult& suite) {
  using testing::Verdict;
  std::vector<Diagnostic> errors = suite.errors;
  if (suite.too_little_tested) errors.push_back(*suite.too_little_tested);
  std::string cases;
  for (const Diagnostic& fault : errors)
    cases += junit_case(fault.code, fault.where, "error", full_message(fault));
  for (const testing::TestResult& test : suite.tests) {
    const std::string_view outcome = test.verdict == Verdict::Failed ? "failure" : "skipped";
    cases += junit_case(test.name, test.where, test.verdict == Verdict::Passed ? "" : outcome,
                        full_message(test));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"flowsim\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n"
      "{}  </testsuite>\n</testsuites>\n",
      suite.tests.size() + errors.size(), suite.count(Verdict::Failed), errors.size(),
      suite.count(Verdict::Skipped), cases);
}

}  // namespace flowsim::cli
