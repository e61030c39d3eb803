#pragma once

#include <string>

#include "engines/stream/bind/bound.hpp"

namespace flowsim::stream {

/// The warning that SQLite's meaning, which stands, is not Proton's.
Diagnostic dialect_differs(Location where, std::string message, std::string hint);
/// That warning for the `length` of an array.
Diagnostic length_differs(Location where);

/// Warns of the differences that a SELECT shows by itself. The binder warns of those in names, and
/// differences.hpp of those that depend on values.
void warn_of_dialect(const Script& script, const Select& select, bool warns_of_log,
                     Diagnostics& warnings);

}  // namespace flowsim::stream
