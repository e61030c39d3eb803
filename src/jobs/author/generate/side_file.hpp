#pragma once

#include <string>

#include "data/yaml/edit/splice.hpp"
#include "data/yaml/node.hpp"

namespace flowsim::author {

/// A `collections` section that holds `entries`, which are whole lines of YAML in block style.
std::string collections_section(const std::string& entries);

/// An insertion that adds `entries` to the collections of a catalog file: at its end if that is
/// possible. It has checked that nothing else in the file reads differently.
Result<edit::Splice> add_collections(const yaml::Node& root, const std::string& entries);

}  // namespace flowsim::author
