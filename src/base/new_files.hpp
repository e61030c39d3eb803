#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/result.hpp"

namespace flowsim {

struct NewFile {
  std::string path;
  std::string bytes;
};

/// Fails if one of `files` exists.
Status check_none_exists(const std::vector<NewFile>& files);
/// Writes all of `files` or none, with the folders that they need. Fails if one exists.
Status create_files(const std::vector<NewFile>& files);

/// The files as they would be once the drafts were written.
class DraftFiles final : public FileSource {
 public:
  /// Borrows `files`.
  explicit DraftFiles(const FileSource& files) : files_{files} {}

  void add(const NewFile& file);

  bool exists(const std::string& path) const override;
  Result<std::string> read(const std::string& path, std::size_t limit) const override;

 private:
  const FileSource& files_;
  std::map<std::string, std::string> drafts_;
};

}  // namespace flowsim
