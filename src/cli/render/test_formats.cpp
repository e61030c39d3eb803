#include "cli/render/test_formats.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/render/diagnostic.hpp"

namespace flowsim::cli {
namespace {

using testing::Verdict;

std::string_view status_of(Verdict verdict) {
  if (verdict == Verdict::Passed) return "passed";
  return verdict == Verdict::Failed ? "failed" : "skipped";
}

std::string message_of(const TestRecord& test) {
  std::vector<std::string> lines;
  if (test.cause) {
    const std::string place = test.cause->where.file_and_line();
    lines.push_back(fmt::format("{}error[{}]: {}",
                                place == test.where.file_and_line() ? "" : place + ": ",
                                test.cause->code, full_message(*test.cause)));
  }
  lines.insert(lines.end(), test.remarks.begin(), test.remarks.end());
  return join(lines, "\n");
}

std::string place_as_json(const Location& where) {
  return fmt::format(R"("file":{},"line":{})", json_string(where.file->path()), where.line());
}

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

std::string render_json(const std::vector<TestRecord>& tests,
                        const std::optional<testing::CoverageReport>& coverage) {
  std::vector<std::string> entries;
  entries.reserve(tests.size());
  for (const TestRecord& test : tests) {
    entries.push_back(fmt::format(R"({{"name":{},"status":"{}","message":{},{}}})",
                                  json_string(test.name), status_of(test.verdict),
                                  json_string(message_of(test)), place_as_json(test.where)));
  }
  std::string text = fmt::format(R"({{"tests":[{}])", join(entries, ","));
  if (coverage) {
    std::vector<std::string> missed;
    for (const Location& where : coverage->missed)
      missed.push_back("{" + place_as_json(where) + "}");
    text += fmt::format(R"(,"coverage":{{"covered":{},"statements":{},"missed":[{}]}})",
                        coverage->covered, coverage->total(), join(missed, ","));
  }
  return text + "}\n";
}

std::string render_junit(const std::vector<TestRecord>& tests,
                         const std::vector<Diagnostic>& load_errors) {
  std::string cases;
  for (const Diagnostic& fault : load_errors)
    cases += junit_case(fault.code, fault.where, "error", full_message(fault));
  for (const TestRecord& test : tests) {
    const std::string_view outcome = test.verdict == Verdict::Failed ? "failure" : "skipped";
    cases += junit_case(test.name, test.where, test.verdict == Verdict::Passed ? "" : outcome,
                        message_of(test));
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"flowsim\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n"
      "{}  </testsuite>\n</testsuites>\n",
      tests.size() + load_errors.size(), count_tests(tests, Verdict::Failed), load_errors.size(),
      count_tests(tests, Verdict::Skipped), cases);
}

std::string render_for_github(const TestRecord& test) {
  if (test.verdict != Verdict::Failed) return render(test, Palette{});
  return render_annotation(Severity::Error, test.where, test.name, message_of(test));
}

}  // namespace flowsim::cli
