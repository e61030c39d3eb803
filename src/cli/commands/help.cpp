#include "cli/commands/help.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace flowsim::cli {
namespace {

constexpr std::size_t kHelpWidth = 80;

/// A term, and its meaning wrapped in a column that starts at `margin`. A term that is too long to
/// stand beside its meaning gets a line to itself.
std::string help_entry(const std::string& term, std::string_view meaning, std::size_t margin) {
  const std::string heading = "  " + term;
  std::string column = wrap_help(meaning, margin);
  if (heading.size() + 2 > margin) return heading + "\n" + column;
  return column.replace(0, heading.size(), heading);
}

}  // namespace

std::string wrap_help(std::string_view text, std::size_t indent) {
  const std::string margin(indent, ' ');
  std::string lines;
  std::string line;
  for (const std::string_view word : split(text, ' ')) {
    if (!line.empty() && indent + line.size() + 1 + word.size() > kHelpWidth) {
      lines += margin + line + "\n";
      line.clear();
    }
    if (!line.empty()) line += ' ';
    line += word;
  }
  return lines + margin + line + "\n";
}

std::string usage_of(const Command& command, const std::string& path) {
  std::string usage = path + (command.subcommands.empty() ? "" : " COMMAND") + " [OPTIONS]";
  for (const Flag& flag : command.flags) {
    if (flag.is_positional()) {
      std::string name = flag.choices.empty() ? flag.name : flag.value_name;
      if (flag.repeats) name += "...";
      usage += flag.required ? " " + name : " [" + name + "]";
    } else if (flag.required) {
      usage += " " + flag.name + " " + flag.value_name;
    }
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
