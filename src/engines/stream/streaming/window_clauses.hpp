#pragma once

#include "engines/stream/streaming/select.hpp"

namespace flowsim::stream {

struct WindowClauses {
  /// Without its aggregates.
  WindowSpec spec;
  /// Null for `_tp_time`.
  const Node* time = nullptr;
};

/// Reads the window in a SELECT's FROM, and its EMIT.
Result<WindowClauses> read_window_clauses(const Script& script, const Node& select,
                                          const Settings& settings, const SourceFacts& source);

}  // namespace flowsim::stream
