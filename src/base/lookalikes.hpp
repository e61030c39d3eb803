#pragma once

#include <optional>
#include <string>

#include "base/source.hpp"

namespace flowsim {

/// A sentence on a character at or near `where` that cannot be seen, or passes for another. Text
/// pasted from a web page or a word processor brings them.
std::optional<std::string> describe_lookalike(const Location& where);

}  // namespace flowsim
