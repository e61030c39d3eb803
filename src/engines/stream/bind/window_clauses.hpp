#pragma once

#include <string>

#include "engines/stream/bind/bound.hpp"
#include "engines/stream/bind/settings.hpp"

namespace flowsim::stream {

/// The argument of `tumble(…)`, `hop(…)` or `session(…)` that gives a row's time, or null.
const Node* time_argument_of(const Node& call);

/// Reads the window in a SELECT's FROM, all but its time, and the EMIT. `time_zone` is that of its
/// time column, or empty.
Result<TimeWindow> read_time_window(const Script& script, const Node& select,
                                    const Settings& settings, const Relation& source,
                                    const std::string& time_zone);

/// Reads the EMIT of a SELECT that names no window.
Result<TimeWindow> read_endless_window(const Script& script, const Node& emit);

}  // namespace flowsim::stream
