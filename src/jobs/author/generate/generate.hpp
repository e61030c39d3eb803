#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/result.hpp"

namespace flowsim::author {

struct Generated {
  /// The paths of the SQL files written.
  std::vector<std::string> stubs;
  std::string side_file;
  /// What was added to the side file, as a `collections` section. Empty if nothing was.
  std::string stand_ins;
  /// Collections that are still undefined, since no fixture has a document of theirs.
  std::vector<std::string> undefined;
  /// The catalog's errors, now that it has its stubs.
  std::size_t errors = 0;
};

/// Writes what the catalog file at `path` lacks: SQL files, and stand-ins for the undefined sources
/// that `fixtures` feed. Gives nothing, and writes nothing, after adding errors to `diagnostics`.
std::optional<Generated> generate(const std::string& path, const std::vector<std::string>& fixtures,
                                  const Limits& limits, Diagnostics& diagnostics);

}  // namespace flowsim::author
