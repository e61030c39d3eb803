#pragma once

#include "base/limits.hpp"
#include "sim/plan/plan.hpp"

/// Lint finds what Flow accepts and what then goes wrong in production, such as a scan of a growing
/// table. For each SQLite derivation it gathers facts once (which tables each statement reads and
/// writes, and SQLite's bytecode for it), and hands them to every rule in the table of rules.hpp.
/// The rules about change data also run the lambdas on invented rows, in probe/. A rule gives
/// warnings and notes, which the user may silence.
namespace flowsim::lint {

/// Applies every rule to the parts of `plan` that compiled, so the plan may have errors.
Diagnostics check(const plan::Plan& plan, const Limits& limits);

}  // namespace flowsim::lint
