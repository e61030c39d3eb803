#pragma once

#include <memory>
#include <string>

#include "base/files.hpp"

namespace flowsim::baseline {

/// Files as they were at `ref`, in the repository that holds `folder`, under the paths that they
/// would have on disk. One outside the repository has no history, and is read from disk.
Result<std::unique_ptr<FileSource>> open_git_files(const std::string& folder,
                                                   const std::string& ref);

}  // namespace flowsim::baseline
