#pragma once

#include <string>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::plan {

struct Compiled {
  /// It can be run only if there are no errors.
  Plan plan;
  /// Errors, and the warnings that every command shows.
  Diagnostics diagnostics;
  /// What stands between the catalog and publishing it, though it runs here. For `validate`.
  Diagnostics advice;
  /// Of the collections that the catalog defines, sorted, for suggestions.
  std::vector<std::string> defined_names;
  /// How many candidates `nearest_collection` has tried so far.
  std::size_t names_compared = 0;
};

/// Loads the catalog file at `path`, and makes every check of Flow's that needs no network.
/// `files` must outlive the plan.
Compiled compile(const FileSource& files, const std::string& path, const Limits& limits = {});

}  // namespace flowsim::plan
