#include "cli/manual/man_page.hpp"

#include <fmt/core.h>

#include <cctype>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "cli/commands/help.hpp"

namespace flowsim::cli {
namespace {

/// Fixed, so that the pages change only when their words do.
constexpr std::string_view kManualDate = "2026-12-25";

constexpr std::string_view kProgramSections = R"(.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
Without it, colour is used only on a terminal.
.TP
.B FLOWSIM_DENO
The Deno that runs TypeScript modules, in place of the one on the PATH.
.TP
.B FLOWSIM_PYTHON
The Python that runs Python modules, in place of python3 on the PATH.
.SH EXIT STATUS
.TP
.B 0
All is well.
.TP
.B 1
A catalog, an input, some SQL or a test is wrong.
.TP
.B 2
The command line is wrong.
.SH SEE ALSO
The manual, in share/doc/flowsim under the prefix of the installation.
)";

/// Keeps roff from typesetting quotes and hyphens, which would spoil an example that is copied, and
/// from taking a leading full stop for a request.
std::string as_roff(std::string_view text) {
  std::string escaped = replace_all(text, "\\", "\\e");
  for (const auto& [plain, special] :
       {std::pair{"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"\"", "\\(dq"}})
    escaped = replace_all(escaped, plain, special);
  return escaped.starts_with('.') ? "\\&" + escaped : escaped;
}

/// `text` and a full stop, in short lines, since checkers of man pages warn of long ones.
std::string roff_sentence(std::string_view text) {
  constexpr std::size_t kWidth = 60;
  std::string lines;
  std::string line;
  for (const std::string_view word : split(text, ' ')) {
    if (!line.empty() && line.size() + word.size() > kWidth)
      lines += as_roff(std::exchange(line, "")) + "\n";
    line.append(line.empty() ? "" : " ").append(word);
  }
  return lines + as_roff(line + ".") + "\n";
}

std::string roff_option(const Flag& flag) {
  const std::string term =
      flag.is_positional() || flag.value_name.empty()
          ? ".B " + as_roff(flag.name)
          : fmt::format(".BI {} \" {}\"", as_roff(flag.name), as_roff(flag.value_name));
  return fmt::format(".TP\n{}\n{}", term, roff_sentence(flag.help));
}

/// A section with one group needs no head inside it.
std::string roff_head(std::string_view title, bool is_only) {
  return is_only ? "" : fmt::format(".SS {}\n", as_roff(title));
}

std::string roff_subcommands(const Command& command, const std::string& page_name) {
  if (command.subcommands.empty()) return {};
  const bool has_one_head = command.subcommands.front().head == command.subcommands.back().head;
  std::string section = ".SH COMMANDS\n";
  std::string_view head;
  for (const Command& subcommand : command.subcommands) {
    if (subcommand.head != head) section += roff_head(subcommand.head, has_one_head);
    head = subcommand.head;
    section += fmt::format(".TP\n.BR {} (1)\n{}", as_roff(page_name + "-" + subcommand.name),
                           roff_sentence(subcommand.summary));
  }
  return section;
}

std::string roff_options(const Command& command) {
  const std::vector<FlagGroup> groups = flag_groups(command);
  std::string section = ".SH OPTIONS\n";
  for (const FlagGroup& group : groups) {
    section += roff_head(group.title, groups.size() == 1);
    for (const Flag& flag : group.flags) section += roff_option(flag);
  }
  return section;
}

}  // namespace

std::string man_page_name(const std::string& path) { return replace_all(path, " ", "-"); }

std::string man_page(const ListedCommand& listed) {
  const auto& [path, command] = listed;
  const std::string name = man_page_name(path);
  std::string title = name;
  for (char& letter : title) letter = static_cast<char>(std::toupper(letter));
  std::string page =
      fmt::format(".\\\" Generated from the command line's definition.\n.TH {} 1 {} flowsim\n",
                  title, kManualDate);
  page += fmt::format(".SH NAME\n{} \\-\n{}", as_roff(name), roff_sentence(command->summary));
  page += fmt::format(".SH SYNOPSIS\n.B {}\n", as_roff(usage_of(*command, path)));
  page += roff_subcommands(*command, name);
  page += roff_options(*command);
  page += ".SH EXAMPLES\n.EX\n";
  for (const std::string& example : command->examples) page += as_roff(example) + "\n";
  page += ".EE\n";
  return page.append(path == command->name ? kProgramSections : ".SH SEE ALSO\n.BR flowsim (1)\n");
}

}  // namespace flowsim::cli
