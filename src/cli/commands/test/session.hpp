#pragma once

#include <optional>
#include <vector>

#include "base/files.hpp"
#include "cli/commands/test/options.hpp"
#include "cli/render/test_report.hpp"
#include "jobs/test/coverage.hpp"

namespace flowsim::cli {

/// One run of the tests of every catalog, and its report.
class TestSession {
 public:
  /// Borrows all of its arguments.
  TestSession(const TestOptions& options, const FileSource& files, Console& console);

  Exit run() &&;

 private:
  /// Nothing, once its errors have been reported.
  std::optional<plan::Plan> load(const std::string& path);
  std::vector<const plan::Test*> wanted_tests(const plan::Plan& plan) const;
  /// False if it refused.
  bool update(const std::string& path);
  void run_catalog(const plan::Plan& plan);
  void record(const plan::Plan& plan, const testing::Outcome& outcome);
  void report(const Diagnostics& diagnostics);
  void print_summary();
  Status check_enough_ran() const;

  const TestOptions& options_;
  const FileSource& files_;
  Console& console_;
  testing::RunOptions run_options_;
  std::vector<TestRecord> records_;
  std::vector<Diagnostic> errors_;
  std::optional<testing::CoverageReport> coverage_;
};

}  // namespace flowsim::cli
