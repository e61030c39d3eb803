#pragma once

#include "engines/stream/syntax/tree.hpp"

/// Which expressions are times. SQLite sees them as text, in which `…:00.000Z` comes before the
/// same instant written `…:00Z`, so they cannot be left to its comparisons.
namespace flowsim::stream {

/// `:__window_start`, `:__window_end` or `:__scheduled_at`.
bool is_window_parameter(const Node& node);
/// One of those, or a TIMESTAMP literal.
bool is_instant(const Node& node);
/// `tumble_start`, `hop_end` and their like.
bool is_window_function(const Node& node);
/// Whether it is known to give times, written as bounds are.
bool is_time(const Node& node);

/// Whether the operands of this comparison are to be compared as instants.
bool compares_instants(const Node& node);
bool subtracts_times(const Script& script, const Node& node);
/// A `_tp_time` under `node` that a window function takes, or that is compared with a window
/// parameter. Null if there is none.
const Node* find_windowed_clock(const Node& node);

}  // namespace flowsim::stream
