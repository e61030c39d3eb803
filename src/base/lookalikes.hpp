#pragma once

#include <optional>
#include <string>

#include "base/source.hpp"

namespace flowsim {

/// Describes a character at or near `where` that is invisible or looks like another, such as a
/// no-break space or a curly quote. Text pasted from a web page or a word processor brings them.
std::optional<std::string> describe_lookalike(const Location& where);

}  // namespace flowsim
