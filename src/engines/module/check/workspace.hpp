#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "base/process.hpp"
#include "base/result.hpp"
#include "base/temporary_folder.hpp"

namespace flowsim::module {

/// Why a module cannot be checked.
Diagnostic cannot_check(std::string reason);

struct CheckerReply {
  /// Empty if a signal ended it.
  std::optional<int> exit_status;
  /// Standard output and error together, with the workspace's own path spelt `.`.
  std::string text;

  /// For a reply that cannot be understood.
  Diagnostic as_crash_of(std::string_view checker) const;
};

/// A temporary folder in which checkers run. It is removed with its owner.
class Workspace {
 public:
  /// A checker that takes longer than `patience` is killed.
  explicit Workspace(std::chrono::seconds patience) : patience_{patience} {}

  /// Call once, before the rest.
  Status create();
  /// `name` may have folders in it.
  Status write(std::string_view name, std::string_view text) const;
  Status link(std::string_view name, const std::string& target) const;
  /// `if_absent` is the hint for a program that cannot be started.
  Result<CheckerReply> run(Launch launch, std::string if_absent) const;

 private:
  Result<std::string> read_until_closed(int descriptor, std::string_view program) const;

  std::chrono::seconds patience_;
  std::optional<TemporaryFolder> folder_;
  /// Its real path, by which checkers name files.
  std::string path_;
};

}  // namespace flowsim::module
