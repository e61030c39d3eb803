#include "base/temporary_folder.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/files.hpp"

namespace flowsim {

Result<TemporaryFolder> TemporaryFolder::create() {
  std::error_code fault;
  const auto parent =
      std::filesystem::canonical(std::filesystem::temp_directory_path(fault), fault);
  if (fault) {
    return error("write-failed", {}, "there is no folder for temporary files")
        .with_hint("set TMPDIR to a folder that exists");
  }
  std::string pattern = parent / "flowsim-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) return cannot_write(parent.string());
  return TemporaryFolder{std::move(pattern)};
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace flowsim
