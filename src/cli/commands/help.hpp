#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands/command.hpp"

namespace flowsim::cli {

/// How a command is called, such as `flowsim test [OPTIONS] [PATTERN...]`. `path` is the words
/// that lead to it, its own name included.
std::string usage_of(const Command& command, const std::string& path);

/// `text` in lines that fit a terminal, each after `indent` spaces.
std::string wrap_help(std::string_view text, std::size_t indent = 0);

struct FlagGroup {
  std::string_view title;
  Flags flags;
};

/// The command's arguments, and then its flags by their heads. `--help` is among them.
std::vector<FlagGroup> flag_groups(const Command& command);

/// What `--help` prints.
std::string help_of(const Command& command, const std::string& path);

}  // namespace flowsim::cli
