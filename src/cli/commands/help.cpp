#include "cli/commands/help.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace flowsim::cli {
namespace {

constexpr std::size_t kHelpWidth = 80;

/// A term, and its meaning wrapped in a column that starts at `margin`.
std::string help_entry(const std::string& term, std::string_view meaning, std::size_t margin) {
  std::string text;
  std::string line = "  " + term;
  const auto break_line = [&] { text += std::exchange(line, "") + "\n"; };
  if (line.size() + 2 > margin) break_line();
  for (const std::string_view word : split(meaning, ' ')) {
    if (line.size() + 1 + word.size() > kHelpWidth) break_line();
    line.resize(std::max(line.size() + 1, margin), ' ');
    line += word;
  }
  break_line();
  return text;
}

}  // namespace

std::string usage_of(const Command& command, const std::string& path) {
  std::string usage = path + (command.subcommands.empty() ? "" : " COMMAND") + " [OPTIONS]";
  for (const Flag& flag : command.flags) {
    if (flag.required && !flag.is_positional()) usage += " " + flag.name + " " + flag.value_name;
    if (!flag.is_positional()) continue;
    const std::string name =
        (flag.choices.empty() ? flag.name : flag.value_name) + (flag.repeats ? "..." : "");
    usage += flag.required ? " " + name : " [" + name + "]";
  }
  return usage;
}

std::string help_of(const Command& command, const std::string& path) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n", command.summary, usage_of(command, path));
  if (!command.subcommands.empty()) text += "\nCommands:\n";
  for (const Command& subcommand : command.subcommands) {
    text += help_entry(subcommand.name, subcommand.summary, 15);
  }
  constexpr std::size_t kMargin = 26;
  text += "\nOptions:\n";
  for (const Flag& flag : command.flags) {
    const bool names_value = !flag.is_positional() && !flag.value_name.empty();
    text +=
        help_entry(names_value ? flag.name + " " + flag.value_name : flag.name, flag.help, kMargin);
  }
  text += help_entry("-h, --help", "Print this help", kMargin);
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + "\n";
  return text;
}

}  // namespace flowsim::cli
