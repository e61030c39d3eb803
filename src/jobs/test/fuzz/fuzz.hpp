#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/limits.hpp"
#include "sim/input/fixture_reader.hpp"

/// `flowsim fuzz` invents input, and looks for what would go wrong in production, with no test to
/// go by. sources.hpp gathers what is known of each source, generator.hpp makes its documents, and
/// history.hpp strings those and moves of the clock into histories. playing.hpp runs one, and
/// oracles.hpp judges it. Each distinct symptom is then shrunk (simplify.hpp), and written out as a
/// test (reproduction.hpp). property.hpp uses the same histories for a test's `fuzz` step.
namespace flowsim::testing {

struct FuzzOptions {
  /// The catalog file.
  std::string catalog;
  /// The derivation to fuzz, with those upstream of it. Empty for all.
  std::string name;
  /// Unless it is 0, how many histories to try.
  std::uint64_t runs = 0;
  std::uint64_t seed = 0;
  /// Results do not depend on it.
  std::uint64_t jobs = 1;
  std::vector<sim::InputFile> samples;
  /// Codes of findings to leave out.
  std::vector<std::string> allowed;
  /// Appends each finding's test to the side file. The files must then be those of the disk.
  bool save = false;
  Limits limits;
  /// Told how many histories are done, and of how many.
  std::function<void(std::uint64_t, std::uint64_t)> on_progress;
};

struct Finding {
  Diagnostic diagnostic;
  /// The test that shows it: its name, and its whole entry under `tests`, as YAML.
  std::string name;
  std::string test;
};

struct FuzzResult {
  /// Errors that kept it from searching or from saving, and warnings and notes.
  Diagnostics diagnostics;
  std::uint64_t histories = 0;
  /// By their places.
  std::vector<Finding> findings;
  /// How many tests were added to the side file, and its path.
  std::size_t saved = 0;
  std::string side_file;

  bool passed() const { return findings.empty() && !diagnostics.has_errors(); }
};

std::span<const std::string_view> finding_codes();

FuzzResult fuzz(const FileSource& files, const FuzzOptions& options);

}  // namespace flowsim::testing
