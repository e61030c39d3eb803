#pragma once

#include <string>

#include "engines/stream/bind/bound.hpp"
#include "engines/stream/lower/lower.hpp"

namespace flowsim::stream::lower {

/// The error `cannot-compile`.
Diagnostic refuse(const Script& script, const Node& where, std::string reason);

/// Refuses a SELECT whose FROM or whose other clauses `form` has no translation for. If it passes,
/// it is one time window over one named stream. Its expressions are checked as they are translated.
Status check_clauses(const Script& script, const Select& select, Form form);

}  // namespace flowsim::stream::lower
