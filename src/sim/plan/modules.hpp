#pragma once

#include <vector>

#include "engines/module/definition.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::plan {

/// The TypeScript and Python derivations whose types can be generated, in the plan's order.
inline std::vector<const module::Definition*> sound_modules(const Plan& plan) {
  std::vector<const module::Definition*> modules;
  for (const Derivation& derivation : plan.derivations) {
    if (derivation.module && !derivation.module->is_faulty) modules.push_back(derivation.module);
  }
  return modules;
}

}  // namespace flowsim::plan
