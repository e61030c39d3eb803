#pragma once

#include <vector>

#include "sim/plan/plan.hpp"

namespace flowsim::baseline {

/// A derivation of the published plan, and the program with more migrations that will replace it.
struct Upgrade {
  plan::DerivationId derivation;
  const engine::Program* program;
};

/// Tries each upgrade on the state that each of the published tests builds, and reports its first
/// failure. The state is that just before the clock last moves unasked, which would empty a window,
/// or else at the test's end.
void rehearse_upgrades(const plan::Plan& published, std::vector<Upgrade> upgrades,
                       const Limits& limits, Diagnostics& found);

}  // namespace flowsim::baseline
