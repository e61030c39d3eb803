#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "data/yaml/tree.hpp"

namespace flowsim::yaml {

/// Every file of one catalog, each read and parsed once. Nodes live as long as the library.
class Library {
 public:
  /// Borrows `files`, which must outlive the library.
  explicit Library(const FileSource& files) : files_{files} {}

  bool exists(const std::string& path) const { return files_.exists(path); }

  /// A file that cannot be read is reported at `referrer`.
  Result<std::shared_ptr<const SourceFile>> text(const std::string& path, const Location& referrer);
  Result<const Node*> tree(const std::string& path, const Location& referrer,
                           MergeKeys merge_keys = MergeKeys::Keep);

  /// Each path that was asked for, whether or not it could be read.
  const std::vector<std::string>& paths() const { return paths_; }

 private:
  const FileSource& files_;
  std::vector<std::string> paths_;
  /// By absolute path.
  std::map<std::string, std::shared_ptr<const SourceFile>> texts_;
  std::map<std::pair<const SourceFile*, MergeKeys>, Result<Tree>> trees_;
};

}  // namespace flowsim::yaml
