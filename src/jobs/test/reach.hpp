#pragma once

#include <cstddef>
#include <optional>

#include "sim/plan/plan.hpp"

namespace flowsim::testing {

/// Which derivations a test involves, worked out before it runs.
struct Reach {
  /// A step that would pass or fail only because something did not run.
  struct Obstacle {
    std::size_t step = 0;
    Diagnostic cause;
  };

  /// Those that can run, of those that the test's documents come to or that its checks depend on.
  plan::DerivationSet running;
  /// The first one. If there is one, the test must not be run, and the rest means nothing.
  std::optional<Obstacle> obstacle;
  /// Of derivations that are left out, but are no obstacle.
  Diagnostics warnings;
};

/// Finding out whether a derivation can run may start its runtime, so only those that the test
/// involves are asked.
///
/// A test may stand in for a derivation that cannot run, by ingesting straight into its collection
/// and into nothing upstream of it. The derivation would have read nothing, so it is not missed.
Reach reach_of(const plan::Plan& plan, const plan::Test& test);

}  // namespace flowsim::testing
