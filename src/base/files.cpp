#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/encoding.hpp"
#include "base/limits.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace flowsim {
namespace {

class Disk final : public FileSource {
 public:
  // A link to nothing exists, so that reading it is an error and not a silent omission.
  bool exists(const std::string& path) const override {
    struct stat found {};
    return ::lstat(path.c_str(), &found) == 0;
  }

  Result<std::string> read(const std::string& path, std::size_t limit) const override {
    const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!file) return cannot_read(path);
    return read_up_to(file.get(), limit, path);
  }
};

std::string last_system_error() { return to_lower(std::generic_category().message(errno)); }

/// Creates an empty file beside `path`, and sets `draft` to its name. A run that was killed may
/// have left a draft, and in a container the next run has the same process id.
Descriptor create_draft(const std::string& path, std::string& draft) {
  for (std::size_t attempt = 0;; ++attempt) {
    draft = fmt::format("{}.{}.{}.tmp", path, ::getpid(), attempt);
    Descriptor file{::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
    if (file || errno != EEXIST) return file;
  }
}

/// The new file takes the old one's permissions, and is on the disk before it takes its name.
Status write_and_rename(const Descriptor& file, const std::string& draft, const std::string& path,
                        std::string_view bytes) {
  struct stat old {};
  if (::stat(path.c_str(), &old) == 0) ::fchmod(file.get(), old.st_mode & 07777);
  TRY(write_all(file.get(), bytes, path));
  if (::fsync(file.get()) != 0 || std::rename(draft.c_str(), path.c_str()) != 0) {
    return cannot_write(path);
  }
  return {};
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

const FileSource& disk() {
  static const Disk kDisk;
  return kDisk;
}

Result<std::shared_ptr<const SourceFile>> load_text(const FileSource& files,
                                                    const std::string& path,
                                                    const Location& referrer) {
  // One byte more than the limit is enough to tell that a file is over it.
  const std::string bytes = TRY(files.read(path, kMaxSpecBytes + 1).at(referrer));
  if (bytes.size() > kMaxSpecBytes) {
    return error("file-too-large", SourceFile::make(path, "")->at(0),
                 fmt::format("this file is over the limit of {}", format_size(kMaxSpecBytes)))
        .with_hint("split it into several files");
  }
  std::string text;
  TextDecoder decoder;
  decoder.decode(bytes, text);
  decoder.finish(text);
  auto file = SourceFile::make(path, replace_all(text, "\r\n", "\n"));
  if (const auto stray = find_stray_byte(file->text())) {
    return error("bad-encoding", file->at(stray->offset), std::string{stray->message})
        .with_hint(std::string{stray->hint});
  }
  return file;
}

Diagnostic cannot_read(std::string_view path) {
  const bool missing = errno == ENOENT;
  return error(missing ? "missing-file" : "unreadable-file", {},
               fmt::format("cannot read {}: {}", path, last_system_error()));
}

Diagnostic cannot_write(std::string_view path) {
  return error("write-failed", {}, fmt::format("cannot write {}: {}", path, last_system_error()));
}

Result<std::string> read_up_to(int descriptor, std::size_t limit, std::string_view name) {
  std::string bytes;
  std::array<char, 1 << 14> piece{};
  while (bytes.size() < limit) {
    const auto got = ::read(descriptor, piece.data(), std::min(piece.size(), limit - bytes.size()));
    if (got == 0) break;
    if (got > 0) bytes.append(piece.data(), got);
    if (got < 0 && errno != EINTR) return cannot_read(name);
  }
  return bytes;
}

Status write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const auto written = ::write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return cannot_write(name);
    if (written > 0) bytes.remove_prefix(written);
  }
  return {};
}

Status replace_file(const std::string& path, std::string_view bytes) {
  struct stat old {};
  if (::stat(path.c_str(), &old) == 0 && !S_ISREG(old.st_mode)) {
    // A device or a pipe is written to, never replaced.
    const Descriptor device{::open(path.c_str(), O_WRONLY | O_CLOEXEC)};
    return device ? write_all(device.get(), bytes, path) : cannot_write(path);
  }
  // Renaming over a link would replace the link, and leave the file that it leads to unchanged.
  const std::string target = follow_links(path);
  std::string draft;
  const Descriptor file = create_draft(target, draft);
  if (!file) return cannot_write(target);
  Status written = write_and_rename(file, draft, target, bytes);
  if (!written) ::unlink(draft.c_str());
  return written;
}

}  // namespace flowsim
