#pragma once

#include <cstdint>

#include "jobs/test/run.hpp"

namespace flowsim::testing {

/// Runs a test plainly, and if it passes, once under each chaos seed from `first_seed` to
/// `last_seed`. The first failure is shrunk to the choices that matter, which its remarks tell.
Outcome run_test_under_chaos(const plan::Plan& plan, const plan::Test& test,
                             const RunOptions& options, std::uint64_t first_seed,
                             std::uint64_t last_seed);

}  // namespace flowsim::testing
