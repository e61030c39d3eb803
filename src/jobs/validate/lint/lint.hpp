#pragma once

#include "base/limits.hpp"
#include "sim/plan/plan.hpp"

/// Finds what Flow accepts, and what then goes wrong in production.
namespace flowsim::lint {

/// Applies every rule to the parts of `plan` that compiled, so the plan may have errors.
Diagnostics check(const plan::Plan& plan, const Limits& limits);

}  // namespace flowsim::lint
