#include "jobs/author/new_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/paths.hpp"

namespace flowsim::author {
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

Status create_files(const std::vector<NewFile>& files) {
  for (const NewFile& file : files) {
    if (!disk().exists(file.path)) continue;
    return error("file-exists", {}, file.path + " exists, so nothing was written")
        .with_hint("move it away, or use another folder");
  }
  std::vector<std::string> created;
  Status written = create_each(files, created);
  if (written) return written;
  for (const std::string& path : created) ::unlink(path.c_str());
  return written;
}

}  // namespace flowsim::author
