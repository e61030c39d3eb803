#pragma once

#include "base/limits.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::plan {

/// Why what the `running` derivations do here may not be what they do in Flow: the warning
/// `not-in-flow-sqlite`, unless a comment allows it, and the note `sqlite-differs`.
Diagnostics sqlite_caveats(const Plan& plan, const DerivationSet& running, const Limits& limits);

}  // namespace flowsim::plan
