#include "cli/render/reports/test_result.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <vector>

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

std::string shell_word(const std::string& text) {
  const bool is_plain = std::all_of(text.begin(), text.end(), [](char c) {
    return is_letter(c) || is_digit(c) || contains("/._-", {&c, 1});
  });
  return is_plain ? text : shell_quoted(text);
}

std::string replay_command(const std::string& test_name, const testing::ChaosReplay& replay) {
  std::string command = "flowsim test " + shell_word(test_name);
  if (replay.catalog != "flow.yaml") command += " --source " + shell_word(replay.catalog);
  if (replay.seed != 0) command += fmt::format(" --seed {}", replay.seed);
  return fmt::format("{} --chaos-seed {}", command, replay.chaos_seed);
}

std::vector<std::string> remarks_on(const testing::TestResult& test) {
  std::vector<std::string> remarks = test.remarks;
  if (test.replay) remarks.push_back("replay it with: " + replay_command(test.name, *test.replay));
  return remarks;
}

}  // namespace

std::string_view status_of(Verdict verdict) {
  if (verdict == Verdict::Passed) return "passed";
  return verdict == Verdict::Failed ? "failed" : "skipped";
}

std::string render(const testing::TestResult& test, const Palette& palette) {
  ASSERT(test.verdict == Verdict::Passed || test.cause);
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
  for (const std::string& remark : remarks_on(test)) text += indented(printable_line(remark));
  return text;
}

std::string full_message(const testing::TestResult& test) {
  std::vector<std::string> lines;
  if (test.cause) {
    const std::string place = test.cause->where.file_and_line();
    lines.push_back(fmt::format("{}error[{}]: {}",
                                place == test.where.file_and_line() ? "" : place + ": ",
                                test.cause->code, full_message(*test.cause)));
  }
  for (const std::string& remark : remarks_on(test)) lines.push_back(remark);
  return join(lines, "\n");
}

}  // namespace flowsim::cli
