#pragma once

#include <map>
#include <string>
#include <vector>

#include "jobs/test/run.hpp"

namespace flowsim::testing {

/// Each test here starts with a fresh module. Flow instead keeps one instance for all the tests,
/// and calls its `reset` between them, so a test can pass here and fail there. This runs the tests
/// Flow's way too: those of `tests` that Flow would run and that reach a module, if there are two
/// or more, in the order of their names.
///
/// Gives those that fail so, by name, each with the cause `state-survives-reset`. That cause is
/// true only of one that passes alone.
std::map<std::string, TestResult> run_on_shared_instances(
    const plan::Plan& plan, const std::vector<const plan::Test*>& tests, RunOptions options);

}  // namespace flowsim::testing
