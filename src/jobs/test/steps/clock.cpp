#include "jobs/test/steps/steps.hpp"

namespace flowsim::testing {

Status run_step(const plan::Advance& step, const Location& /*where*/, StepRunner& runner) {
  return runner.simulation().advance(step.by);
}

Status run_step(const plan::At& step, const Location& /*where*/, StepRunner& runner) {
  return runner.simulation().move_to(step.instant);
}

}  // namespace flowsim::testing
