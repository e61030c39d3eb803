#pragma once

#include <map>
#include <string>

#include "base/files.hpp"
#include "base/paths.hpp"

namespace flowsim::test {

/// Files that exist only in a test.
class MemoryFiles final : public FileSource {
 public:
  MemoryFiles(std::initializer_list<std::pair<const std::string, std::string>> files) {
    for (const auto& [path, bytes] : files) add(path, bytes);
  }

  void add(const std::string& path, std::string bytes) {
    files_[absolute_path(path)] = std::move(bytes);
  }
  bool exists(const std::string& path) const override {
    return files_.contains(absolute_path(path));
  }
  Result<std::string> read(const std::string& path, std::size_t limit) const override {
    if (!exists(path)) return error("missing-file", {}, "cannot read " + path);
    return files_.at(absolute_path(path)).substr(0, limit);
  }

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace flowsim::test
