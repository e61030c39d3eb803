#pragma once

#include <optional>
#include <span>

#include "engines/stream/functions/install.hpp"
#include "engines/stream/syntax/tree.hpp"
#include "engines/stream/window/aggregate.hpp"

namespace flowsim::stream {

/// The aggregate that a function of this name is when it has one argument, if we have it natively.
std::optional<Aggregate::Kind> aggregate_named(std::string_view name);
/// Whether this is a call that folds many rows, be it ours or SQLite's.
bool is_aggregate_call(const Node& node);

/// The grid of `tumble(…)` or `hop(…)`, or of one of their functions, from its last arguments:
/// one or two intervals, and perhaps a zone.
Result<Grid> read_grid(const Script& script, const Node& call, std::span<const Node> arguments,
                       const std::string& default_zone = {});

/// Finds what can be told wrong of a query's function calls without running it: a bad window, or
/// window functions of two kinds in one SELECT.
Status check_calls(const Script& script, const Node& statement);

}  // namespace flowsim::stream
