#pragma once

#include <string>
#include <vector>

#include "cli/commands/command.hpp"

namespace flowsim::cli {

/// Finds the command that `arguments` name, gives its flags their values, and runs it.
Exit parse_and_run(const Command& root, std::vector<std::string> arguments, Console& console);

}  // namespace flowsim::cli
