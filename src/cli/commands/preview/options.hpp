#pragma once

#include <string>

#include "cli/commands/command.hpp"
#include "jobs/preview/options.hpp"

namespace flowsim::cli {

/// What the flags of `preview` set: the job's options, and how its results are printed.
struct PreviewOptions {
  preview::Options job;
  /// Empty for the default, which is pairs under `--all` and bare documents otherwise.
  std::string output;
  bool trace = false;
  /// The file for the HTML report, or empty.
  std::string report;
  /// How many seeds to replay under, in place of printing documents.
  std::uint64_t chaos = 0;
};

Flags preview_flags(PreviewOptions& options);

}  // namespace flowsim::cli
