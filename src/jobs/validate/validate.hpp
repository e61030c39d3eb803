#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/files.hpp"
#include "base/limits.hpp"

/// `flowsim validate` says what is wrong with a catalog without running it. Four checks add to one
/// list: compiling the plan makes Flow's own checks, modules go to their type checkers, lint/ finds
/// what Flow would accept and then get wrong, and baseline/ compares the catalog with the one
/// already published. Each goes on after an error, with whatever did compile, so that one run
/// reports as much as it can.
namespace flowsim::validation {

struct Options {
  /// The catalog files. Each is checked by itself.
  std::vector<std::string> catalogs;
  /// Whether a warning fails the check, as an error does.
  bool strict = false;
  /// The codes of the warnings and notes to leave out.
  std::vector<std::string> allowed;
  /// The published catalog: a path, `git:REF`, or empty for none.
  std::string baseline;
  /// By the wall clock, for each module's type checker.
  std::uint64_t checker_seconds = 120;
  Limits limits;
};

struct Findings {
  /// By catalog, then by file and position.
  std::vector<Diagnostic> diagnostics;
  bool passed = false;

  std::size_t count(Severity severity) const;
};

Findings validate(const FileSource& files, const Options& options);

}  // namespace flowsim::validation
