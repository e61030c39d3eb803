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
/// failure.
///
/// In a test with no `advance` or `at`, the clock jumps ahead to run delayed reads, at a `verify`
/// or at the end. Those reads often delete the very rows that a migration would fail on, so the
/// state is taken just before the last such jump. If there is none, it is taken at the test's end.
void try_upgrades(const plan::Plan& published, std::vector<Upgrade> upgrades, const Limits& limits,
                  Diagnostics& found);

}  // namespace flowsim::baseline
