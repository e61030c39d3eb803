#pragma once

#include <set>

#include "sim/scheduler/events.hpp"

namespace flowsim::sim {

/// Every line that a module prints in a way that would break it in Flow comes with the same
/// warning. This picks out the first for each derivation.
class FirstWarnings {
 public:
  /// Null if `logged` has no warning, or its derivation has had one.
  const Diagnostic* of(const Logged& logged) {
    const bool is_first = logged.log.warning != nullptr && warned_.insert(logged.derivation).second;
    return is_first ? logged.log.warning : nullptr;
  }

 private:
  std::set<plan::DerivationId> warned_;
};

}  // namespace flowsim::sim
