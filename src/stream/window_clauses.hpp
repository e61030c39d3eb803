#pragma once

#include "stream/syntax/tree.hpp"
#include "stream/window/windower.hpp"

namespace flowsim::stream {

struct WindowClauses {
  /// Without its aggregates.
  WindowSpec spec;
  /// Null for `_tp_time`.
  const Node* time = nullptr;
};

/// Reads the window in a SELECT's FROM, and its EMIT. `delay` holds unless EMIT gives another.
Result<WindowClauses> read_window_clauses(const Script& script, const Node& select, Duration delay);

}  // namespace flowsim::stream
