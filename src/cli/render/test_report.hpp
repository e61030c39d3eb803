#pragma once

#include <string>
#include <vector>

#include "cli/render/console.hpp"
#include "jobs/test/run.hpp"

namespace flowsim::cli {

/// What the reports keep of one test. It outlives the test's plan.
struct TestRecord {
  std::string name;
  testing::Verdict verdict;
  Location where;
  std::optional<Diagnostic> cause;
  std::vector<std::string> remarks;

  static TestRecord of(const testing::Outcome& outcome);
};

/// A line for the test, and under it why it failed.
std::string render(const TestRecord& test, const Palette& palette);
/// `N passed, N failed`, and `, N skipped` if any were.
std::string render_tally(const std::vector<TestRecord>& tests);

std::size_t count_tests(const std::vector<TestRecord>& tests, testing::Verdict verdict);

}  // namespace flowsim::cli
