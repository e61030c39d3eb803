#pragma once

#include "base/diagnostic.hpp"
#include "sim/plan/plan.hpp"

/// What Flow accepts, and a run passes, only because nothing is there to fail: an empty lambda, a
/// test with no check, an ingest that nothing reads. `test` and `validate` both report these, as
/// warnings and notes. Nothing is run to find them, and the plan must have no errors.
namespace flowsim::testing {

Diagnostics gaps_in_catalog(const plan::Plan& plan);
Diagnostics gaps_in_test(const plan::Plan& plan, const plan::Test& test);

}  // namespace flowsim::testing
