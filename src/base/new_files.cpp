#include "base/new_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/paths.hpp"

namespace flowsim {
namespace {

Status create_each(const std::vector<NewFile>& files, std::vector<std::string>& created) {
  for (const auto& [path, bytes] : files) {
    TRY(create_folders(folder_of(path)));
    // O_EXCL: a file that has appeared since the check is still not overwritten.
    const Descriptor file{::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
    if (!file) return cannot_write(path);
    created.push_back(path);
    TRY(write_all(file.get(), bytes, path));
  }
  return {};
}

}  // namespace

Status check_none_exists(const std::vector<NewFile>& files) {
  for (const NewFile& file : files) {
    if (!disk().exists(file.path)) continue;
    return error("file-exists", {}, file.path + " exists, so nothing was written")
        .with_hint("move it away, or use another folder");
  }
  return {};
}

Status create_files(const std::vector<NewFile>& files) {
  TRY(check_none_exists(files));
  std::vector<std::string> created;
  Status written = create_each(files, created);
  if (written) return written;
  for (const std::string& path : created) ::unlink(path.c_str());
  return written;
}

void DraftFiles::add(const NewFile& file) { drafts_[absolute_path(file.path)] = file.bytes; }

bool DraftFiles::exists(const std::string& path) const {
  return drafts_.contains(absolute_path(path)) || files_.exists(path);
}

Result<std::string> DraftFiles::read(const std::string& path, std::size_t limit) const {
  const auto draft = drafts_.find(absolute_path(path));
  if (draft == drafts_.end()) return files_.read(path, limit);
  return draft->second.substr(0, limit);
}

}  // namespace flowsim
