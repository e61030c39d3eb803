#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/render/test_report.hpp"
#include "jobs/test/coverage.hpp"

/// Test reports for programs to read. Users' text stays text in all of them.
namespace flowsim::cli {

/// One line: `{"tests":[…]}`.
std::string render_json(const std::vector<TestRecord>& tests,
                        const std::optional<testing::CoverageReport>& coverage);

/// A catalog that did not load is a case with an error, so that the file never reads as a pass.
std::string render_junit(const std::vector<TestRecord>& tests,
                         const std::vector<Diagnostic>& load_errors);

/// The test's line, or for a failure a GitHub annotation at its step.
std::string render_for_github(const TestRecord& test);

}  // namespace flowsim::cli
