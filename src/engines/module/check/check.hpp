#pragma once

#include <chrono>
#include <vector>

#include "base/diagnostic.hpp"
#include "engines/module/definition.hpp"

/// Flow refuses to publish a module that its type checker faults, and this asks the same checkers.
/// Each works in a temporary folder that holds only the module and its types, as Flow's does. No
/// module is run, and nothing is downloaded.
namespace flowsim::module {

/// A `module-error` for each fault, and a `module-unchecked` for whatever could not be checked.
/// A checker that takes longer than `patience` is killed.
Diagnostics check_modules(const std::vector<const Definition*>& definitions,
                          std::chrono::seconds patience);

}  // namespace flowsim::module
