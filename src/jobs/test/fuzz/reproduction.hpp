#pragma once

#include <string>

#include "jobs/test/fuzz/oracles.hpp"

namespace flowsim::testing {

/// A test's name for a finding, which is the same whenever that finding is made.
std::string name_of_reproduction(const plan::Plan& plan, const Symptom& symptom);

/// A history as an entry of `tests`, in YAML. It fails under `test --chaos 20` for as long as the
/// symptom's cause is there.
std::string spell_reproduction(const Stage& stage, const Symptom& symptom, const History& history);

}  // namespace flowsim::testing
