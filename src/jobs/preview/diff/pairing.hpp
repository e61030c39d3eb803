#pragma once

#include <vector>

#include "jobs/preview/diff/diff.hpp"
#include "jobs/preview/scope.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::diff {

/// The baseline or the catalog, ready to replay. It shows what is compared, as far as it has that.
struct Version {
  plan::Plan plan;
  preview::Scope scope;
};

/// Two versions of a catalog, set up so that any difference in their output is due to the change.
///
/// For that they must see the same input in the same way. A document moves the clock and counts
/// towards a commit only if something reads it, and one version may read a collection that the
/// other does not, or has never heard of. The other then gets a stand-in for that collection, with
/// no schema and no reader.
struct Pairing {
  Version before;
  Version after;
  /// By name, with nothing counted yet.
  std::vector<Comparison> compared;
  std::vector<Uncompared> uncompared;
  /// Includes the error `key-changed` for each collection that is left out for that reason.
  Diagnostics diagnostics;
};

/// Fails if the options name no derivation that can run. `before` may be an empty plan.
Result<Pairing> pair_versions(plan::Plan before, plan::Plan after, const Options& options);

}  // namespace flowsim::diff
