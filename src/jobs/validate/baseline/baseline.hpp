#pragma once

#include <string>

#include "sim/plan/plan.hpp"

namespace flowsim::baseline {

/// What would go wrong on publishing `plan`, which may have errors, over the catalog that
/// `baseline` names: a path, or `git:REF` for the plan's own catalog at that commit.
Diagnostics compare_with_baseline(const plan::Plan& plan, const std::string& baseline,
                                  const Limits& limits);

}  // namespace flowsim::baseline
