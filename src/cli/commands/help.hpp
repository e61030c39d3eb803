#pragma once

#include <string>

#include "cli/commands/command.hpp"

namespace flowsim::cli {

/// How a command is called, such as `flowsim test [OPTIONS] [PATTERN...]`. `path` is the words
/// that lead to it, its own name included.
std::string usage_of(const Command& command, const std::string& path);

/// What `--help` prints.
std::string help_of(const Command& command, const std::string& path);

}  // namespace flowsim::cli
