#pragma once

#include "jobs/test/chaos.hpp"

namespace flowsim::testing {

bool has_fuzz_step(const plan::Test& test);

/// Runs a test many times, each with invented histories in place of its `fuzz` steps. The runs take
/// the chaos seeds in turn, one each. The first failure is shrunk, and its remarks give the steps
/// that make it an ordinary test.
TestResult run_property_test(const plan::Plan& plan, const plan::Test& test,
                             const RunOptions& options, ChaosSeeds seeds);

}  // namespace flowsim::testing
