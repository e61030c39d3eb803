#pragma once

#include "jobs/test/step_runner.hpp"

/// What each kind of step does: one overload for each kind in plan::Action. `where` is the step's.
namespace flowsim::testing {

Status run_step(const plan::Ingest& step, const Location& where, StepRunner& runner);
Status run_step(const plan::Verify& step, const Location& where, StepRunner& runner);
Status run_step(const plan::Advance& step, const Location& where, StepRunner& runner);
Status run_step(const plan::At& step, const Location& where, StepRunner& runner);
Status run_step(const plan::SeedState& step, const Location& where, StepRunner& runner);
Status run_step(const plan::VerifyState& step, const Location& where, StepRunner& runner);
Status run_step(const plan::VerifyQuery& step, const Location& where, StepRunner& runner);
Status run_step(const plan::Fuzz& step, const Location& where, StepRunner& runner);
Status run_step(const plan::Replay& step, const Location& where, StepRunner& runner);

/// Accepts documents of every collection that the plan knows, and refuses the rest. Borrows `plan`.
sim::Router route_to_any_collection(const plan::Plan& plan);

}  // namespace flowsim::testing
