#pragma once

#include <string>

#include "cli/commands/command.hpp"

/// Completion scripts. Each gets a catalog's names from `flowsim completions --names`.
namespace flowsim::cli {

std::string bash_completions(const Command& program);
std::string zsh_completions(const Command& program);
std::string fish_completions(const Command& program);

}  // namespace flowsim::cli
