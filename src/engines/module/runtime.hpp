#pragma once

#include <string>
#include <vector>

#include "base/process.hpp"
#include "engines/module/definition.hpp"

/// Finding and starting Deno and Python, whether to run a module or to check it.
namespace flowsim::module {

/// The program to run: what $FLOWSIM_DENO or $FLOWSIM_PYTHON names, or else `deno` or `python3`.
std::string runtime_program(Language language);

/// That program with `arguments`, in our environment with the zone, the locale and Python's hashing
/// fixed, and with nothing left that would have it print in colour or write into the project.
Launch runtime_launch(Language language, std::vector<std::string> arguments);

/// How to get the runtime, as a hint.
std::string installation_hint(Language language);

/// The nearest folder that holds `node_modules`, from the module's own upward. Empty if none does.
std::string folder_with_node_modules(const Definition& definition);

}  // namespace flowsim::module
