#pragma once

#include <string>
#include <utility>

#include "base/result.hpp"

namespace flowsim {

/// A new folder that only this user can enter. It is removed with its owner, and all that it holds.
class TemporaryFolder {
 public:
  static Result<TemporaryFolder> create();

  TemporaryFolder(TemporaryFolder&& other) noexcept : path_{std::exchange(other.path_, {})} {}
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  /// With no links in it.
  const std::string& path() const { return path_; }

 private:
  explicit TemporaryFolder(std::string path) : path_{std::move(path)} {}

  std::string path_;
};

}  // namespace flowsim
