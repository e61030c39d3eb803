#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "plan/plan.hpp"
#include "testing/run.hpp"

namespace flowsim::author {

/// A file that was rewritten, and for how many steps.
struct Updated {
  std::string path;
  std::size_t steps = 0;
};

/// Runs `tests`, and rewrites each expectation that fails. A refusal writes nothing.
Result<std::vector<Updated>> update_expectations(const plan::Plan& plan,
                                                 const std::vector<const plan::Test*>& tests,
                                                 const testing::RunOptions& options);

}  // namespace flowsim::author
