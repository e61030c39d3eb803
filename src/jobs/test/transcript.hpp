#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/preview/report/recording.hpp"
#include "jobs/test/run.hpp"

namespace flowsim::testing {

/// What one run of a test did, for the HTML report. It refers to no plan.
struct Transcript {
  struct Step {
    /// Such as "ingest 3 documents into post/parcels".
    std::string text;
    std::string where;
    bool has_run = false;
    bool has_failed = false;
    /// Of an `advance`.
    std::optional<Duration> length;
  };

  std::vector<Step> steps;
  /// Empty if something kept the test from starting.
  std::optional<report::Recording> run;
};

std::shared_ptr<const Transcript> transcribe(const plan::Plan& plan, const plan::Test& test,
                                             const TestResult& result,
                                             std::optional<report::Recording> run);

}  // namespace flowsim::testing
