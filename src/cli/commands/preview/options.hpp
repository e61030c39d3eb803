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
};

Flags preview_flags(PreviewOptions& options);

}  // namespace flowsim::cli
