#include "cli/render/test_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/render/diagnostic.hpp"

namespace flowsim::cli {
namespace {

using testing::Verdict;

constexpr std::string_view kUnderName = "      ";

std::string indented(std::string_view lines) {
  std::string text;
  for (const std::string_view line : split(lines, '\n')) {
    if (!line.empty()) text += fmt::format("{}{}\n", kUnderName, line);
  }
  return text;
}

}  // namespace

TestRecord TestRecord::of(const testing::Outcome& outcome) {
  return {outcome.test->name(), outcome.verdict, outcome.where, outcome.cause, outcome.remarks};
}

std::string render(const TestRecord& test, const Palette& palette) {
  std::string text;
  if (test.verdict == Verdict::Passed) {
    text = fmt::format("{}    {}\n", palette.paint(Palette::Colour::Green, "ok"), test.name);
  } else if (test.verdict == Verdict::Skipped) {
    text = fmt::format("{}  {}\n", palette.paint(Palette::Colour::Yellow, "skip"), test.name);
    text += indented(test.cause->message);
  } else {
    text = fmt::format("{}  {}, at {}\n", palette.paint(Palette::Colour::Red, "FAIL"), test.name,
                       printable_line(test.where.file_and_line()));
    text += indented(render(*test.cause, palette));
  }
  for (const std::string& remark : test.remarks) text += indented(printable_line(remark));
  return text;
}

std::size_t count_tests(const std::vector<TestRecord>& tests, Verdict verdict) {
  return std::count_if(tests.begin(), tests.end(),
                       [&](const TestRecord& test) { return test.verdict == verdict; });
}

std::string render_tally(const std::vector<TestRecord>& tests) {
  const std::size_t skipped = count_tests(tests, Verdict::Skipped);
  return fmt::format("{} passed, {} failed{}\n", count_tests(tests, Verdict::Passed),
                     count_tests(tests, Verdict::Failed),
                     skipped > 0 ? fmt::format(", {} skipped", skipped) : "");
}

}  // namespace flowsim::cli
