#include "cli/commands/help.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace flowsim::cli {
namespace {

constexpr std::size_t kHelpWidth = 80;
/// So few flags are quicker to read in one list.
constexpr std::size_t kHandful = 6;

std::string_view title_of(Head head) {
  switch (head) {
    case Head::Options: return "Options";
    case Head::Input: return "Input";
    case Head::Clock: return "The clock";
    case Head::Output: return "Output";
    case Head::State: return "State";
    case Head::Debugging: return "Finding bugs";
    case Head::Running: return "Running";
    case Head::Limits: return "Limits";
    case Head::Flowctl: return "As in flowctl";
    case Head::Hidden: break;
  }
  ASSERT(false);
  return {};
}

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

std::vector<FlagGroup> flag_groups(const Command& command) {
  Flags shown = shown_flags(command);
  const bool has_heads = shown.size() > kHandful;
  Flags arguments;
  std::map<Head, Flags> by_head;
  for (Flag& flag : shown) {
    Flags& list = flag.is_positional() ? arguments : by_head[has_heads ? flag.head : Head::Options];
    list.push_back(std::move(flag));
  }
  by_head[Head::Options].push_back({.name = "-h, --help", .help = "Print this command's help"});

  std::vector<FlagGroup> groups;
  groups.reserve(by_head.size() + 1);
  if (!arguments.empty()) groups.push_back({"Arguments", std::move(arguments)});
  for (auto& [head, flags] : by_head) groups.push_back({title_of(head), std::move(flags)});
  return groups;
}

std::string help_of(const Command& command, const std::string& path) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n", command.summary, usage_of(command, path));
  std::string_view head;
  for (const Command& subcommand : command.subcommands) {
    if (subcommand.head != head) text += fmt::format("\n{}:\n", subcommand.head);
    head = subcommand.head;
    text += help_entry(subcommand.name, subcommand.summary, 15);
  }
  for (const FlagGroup& group : flag_groups(command)) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Flag& flag : group.flags) {
      const bool names_value = !flag.is_positional() && !flag.value_name.empty();
      text +=
          help_entry(names_value ? flag.name + " " + flag.value_name : flag.name, flag.help, 26);
    }
  }
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + "\n";
  return text;
}

}  // namespace flowsim::cli
