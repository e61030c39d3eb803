#pragma once

#include "engines/stream/bind/bound.hpp"
#include "engines/stream/bind/scope.hpp"

namespace flowsim::stream {

/// For a SELECT that aggregates as it streams, once its FROM is bound: refuses any join but to
/// `table(…)`, and notes in `scope` which source each qualified name belongs to. The same name
/// without its table then means the same column, wherever it stands.
Status settle_window_joins(const Script& script, const Core& core, Scope& scope);

}  // namespace flowsim::stream
