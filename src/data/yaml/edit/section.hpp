#pragma once

#include <string>

#include "data/yaml/edit/splice.hpp"
#include "data/yaml/node.hpp"

/// Adds entries to a mapping at the top of a file, such as a catalog's `collections` or `tests`.
namespace flowsim::edit {

/// A section that holds `entries`, which are whole lines of YAML in block style.
std::string spell_section(const std::string& name, const std::string& entries);

/// An insertion that adds `entries` to a section of a file: at its end if that is possible. It has
/// checked that nothing else in the file reads differently.
Result<Splice> extend_section(const yaml::Node& root, const std::string& name,
                              const std::string& entries);

}  // namespace flowsim::edit
