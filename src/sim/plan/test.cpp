#include "sim/plan/test.hpp"

#include <algorithm>

namespace flowsim::plan {

std::vector<CollectionId> StepTraits::checked_collections() const {
  std::vector<CollectionId> checked = checks_documents_of;
  if (checks_state && uses_state_of) checked.push_back(*uses_state_of);
  return checked;
}

StepTraits Step::traits() const {
  return std::visit([](const auto& kind) { return kind.traits(); }, action);
}

bool Test::is_timed() const { return has(&StepTraits::moves_clock); }

bool Test::has(bool StepTraits::*trait) const {
  return std::any_of(steps.begin(), steps.end(),
                     [&](const Step& step) { return step.traits().*trait; });
}

}  // namespace flowsim::plan
