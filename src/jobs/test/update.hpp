#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "jobs/test/run.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::testing {

/// A file that was rewritten, and for how many steps.
struct UpdatedFile {
  std::string path;
  std::size_t steps = 0;
};

/// Runs `tests`, which are the plan's own, and rewrites each expectation that fails in its file on
/// disk. Comments and layout stay. If any cannot be rewritten, or a test fails for another reason,
/// nothing is written. If a write fails, the error names the files that were written before it.
Result<std::vector<UpdatedFile>> update_expectations(const plan::Plan& plan,
                                                     const std::vector<const plan::Test*>& tests,
                                                     const RunOptions& options);

}  // namespace flowsim::testing
