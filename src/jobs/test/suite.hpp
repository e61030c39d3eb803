#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "jobs/test/coverage.hpp"
#include "jobs/test/run.hpp"
#include "jobs/test/update.hpp"

/// `flowsim test` runs the tests of some catalogs. A test is a list of steps, and each test gets a
/// new simulation, so tests share nothing and run side by side. From the outside in: `run_suite`
/// loads each catalog and picks its tests; chaos.hpp repeats a test under the choices that
/// production is free to make; run.hpp runs it once; and step_runner.hpp hands each step to its
/// file in steps/. Nothing here prints, and only `update` writes a file.
namespace flowsim::testing {

struct SuiteOptions {
  /// The catalog files, in the order to run them.
  std::vector<std::string> catalogs;
  /// Only tests whose names contain one of these are run. With none, all are.
  std::vector<std::string> patterns;
  RunOptions run;
  /// How many tests may run at once. Results do not depend on it.
  std::uint64_t jobs = 1;
  /// Runs each test again under the chaos seeds from 1 to this.
  std::uint64_t chaos = 0;
  /// Unless it is 0, the only chaos seed to use.
  std::uint64_t chaos_seed = 0;
  bool coverage = false;
  /// A percentage. It implies `coverage`.
  std::optional<double> min_coverage;
  /// First rewrites failing expectations. The files must then be those of the disk.
  bool update = false;
};

struct SuiteResult {
  std::vector<TestResult> tests;
  /// Why catalogs did not load, or could not be updated. Their tests did not run.
  std::vector<Diagnostic> errors;
  /// Those errors with every warning and note, as the listener heard them.
  std::vector<Diagnostic> diagnostics;
  /// Of all the catalogs together, if it was asked for.
  std::optional<CoverageReport> coverage;
  /// Set if there were no errors, but no test ran or coverage is below its minimum.
  std::optional<Diagnostic> too_little_tested;

  std::size_t count(Verdict verdict) const;
  bool passed() const;
};

/// Hears of a run as it goes: on the calling thread, and in one order however many jobs there are.
class SuiteListener {
 public:
  virtual ~SuiteListener() = default;
  /// An error or a warning about a catalog, rather than about one test.
  virtual void on_diagnostic(const Diagnostic& /*diagnostic*/) {}
  virtual void on_update(const UpdatedFile& /*file*/) {}
  virtual void on_test(const TestResult& /*test*/) {}
};

/// A catalog that does not load is reported, and the others still run.
SuiteResult run_suite(const FileSource& files, const SuiteOptions& options,
                      SuiteListener& listener);

}  // namespace flowsim::testing
