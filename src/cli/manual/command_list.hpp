#pragma once

#include <string>
#include <vector>

#include "cli/commands/command.hpp"

namespace flowsim::cli {

struct ListedCommand {
  /// The words that lead to it, such as `flowsim workload run`.
  std::string path;
  const Command* command;
};

/// `command`, and then everything under it.
inline std::vector<ListedCommand> list_commands(const Command& command,
                                                const std::string& above = "") {
  std::vector<ListedCommand> listed{{above + command.name, &command}};
  for (const Command& subcommand : command.subcommands) {
    const auto under = list_commands(subcommand, above + command.name + " ");
    listed.insert(listed.end(), under.begin(), under.end());
  }
  return listed;
}

}  // namespace flowsim::cli
