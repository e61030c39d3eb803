#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jobs/test/run.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::testing {

/// A file that was rewritten, and for how many steps.
struct Updated {
  std::string path;
  std::size_t steps = 0;
};

/// Runs `tests`, and rewrites each expectation that fails. A refusal writes nothing.
Result<std::vector<Updated>> update_expectations(const plan::Plan& plan,
                                                 const std::vector<const plan::Test*>& tests,
                                                 const RunOptions& options);

}  // namespace flowsim::testing
