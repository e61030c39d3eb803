#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"

namespace flowsim::author {

struct NewFile {
  std::string path;
  std::string bytes;
};

/// Writes all of `files` or none, with the folders that they need. Fails if one exists.
Status create_files(const std::vector<NewFile>& files);

}  // namespace flowsim::author
