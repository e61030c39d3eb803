#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace flowsim::baseline {

struct GitReply {
  /// It exited with status 0, or was cut short for having said enough.
  bool succeeded = false;
  std::string output;
  /// The first line of its standard error.
  std::string complaint;
};

/// Runs `git` in `folder`, with no shell and no network, and keeps at most `limit` bytes of its
/// output. Fails only if it cannot be run.
Result<GitReply> run_git(const std::string& folder, const std::vector<std::string>& arguments,
                         std::string_view input, std::size_t limit);

}  // namespace flowsim::baseline
