#pragma once

#include <cstddef>
#include <string_view>

#include "data/doc/value.hpp"
#include "engines/module/definition.hpp"

/// From what a harness says of a module to a place in the user's files. For an inline module, that
/// is in the YAML.
namespace flowsim::module {

/// Both count from 1, and the column in code points. Column 0 is the end of the line's indent.
Location place_in_module(const Definition& definition, std::size_t line, std::size_t column);

/// The place of the `line` and `column` in a reply. Empty if it has no line.
Location place_in_reply(const Definition& definition, doc::Value reply);

/// Where the module seems to define a method, or else the derivation's `using`. It is for faults
/// that show only once the method has returned, and so have no stack.
Location place_of_method(const Definition& definition, std::string_view method);

}  // namespace flowsim::module
