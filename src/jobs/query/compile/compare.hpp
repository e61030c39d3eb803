#pragma once

#include <cstddef>
#include <optional>

#include "jobs/query/compile/draft.hpp"

namespace flowsim::query::compile {

/// Replays the input of `options` through the query and the draft at once, and drains both. Gives
/// the number of rows if they agree, and otherwise warns `compile-differs`. Fails if the input is
/// bad, or stops either of them.
Result<std::optional<std::size_t>> compare(const Draft& draft, const Options& options,
                                           const sim::PlayerCallbacks& callbacks,
                                           Diagnostics& diagnostics);

}  // namespace flowsim::query::compile
