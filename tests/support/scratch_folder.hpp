#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <string>

namespace flowsim::test {

/// A path on disk that is free for a test to use, and is removed afterwards. It does not exist at
/// first. A process may have one at a time.
class ScratchFolder {
 public:
  ScratchFolder()
      : path_{std::filesystem::temp_directory_path() / fmt::format("flowsim-test-{}", getpid())} {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace flowsim::test
