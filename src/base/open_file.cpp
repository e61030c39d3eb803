#include "base/open_file.hpp"

#include <fcntl.h>
#include <sha2.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <vector>

namespace flowsim {

Result<OpenFile> OpenFile::read_only(std::string path) {
  Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!file) return cannot_read(path);
  return OpenFile{std::move(file), std::move(path)};
}

Result<OpenFile> OpenFile::create(std::string path) {
  Descriptor file{::open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
  if (!file) return cannot_write(path);
  return OpenFile{std::move(file), std::move(path)};
}

std::optional<OpenFile> OpenFile::temporary() {
  std::FILE* stream = std::tmpfile();
  if (stream == nullptr) return std::nullopt;
  Descriptor file{::fcntl(::fileno(stream), F_DUPFD_CLOEXEC, 0)};
  static_cast<void>(std::fclose(stream));
  if (!file) return std::nullopt;
  return OpenFile{std::move(file), "a temporary file"};
}

Result<std::uint64_t> OpenFile::size() const {
  struct stat status {};
  if (::fstat(descriptor_.get(), &status) != 0) return cannot_read(path_);
  return static_cast<std::uint64_t>(status.st_size);
}

Result<std::size_t> OpenFile::read_at(std::uint64_t offset, std::span<char> into) const {
  std::size_t filled = 0;
  while (filled < into.size()) {
    const auto got = ::pread(descriptor_.get(), into.data() + filled, into.size() - filled,
                             static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got > 0) filled += static_cast<std::size_t>(got);
    if (got < 0 && errno != EINTR) return cannot_read(path_);
  }
  return filled;
}

Status OpenFile::for_each_piece(FunctionRef<Status(std::string_view)> visit) const {
  std::vector<char> piece(std::size_t{64} << 10);
  for (std::uint64_t offset = 0;;) {
    const std::size_t got = TRY(read_at(offset, piece));
    if (got == 0) return {};
    TRY(visit({piece.data(), got}));
    offset += got;
  }
}

Result<std::string> OpenFile::read_all() const {
  std::string bytes(TRY(size()), '\0');
  const std::size_t got = TRY(read_at(0, bytes));
  bytes.resize(got);
  return bytes;
}

Result<std::string> OpenFile::sha256() const {
  SHA2_CTX sum{};
  SHA256Init(&sum);
  const auto add = [&](std::string_view piece) {
    SHA256Update(&sum, reinterpret_cast<const std::uint8_t*>(piece.data()), piece.size());
    return Status{};
  };
  TRY(for_each_piece(add));
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digest{};
  return std::string{SHA256End(&sum, digest.data())};
}

Status OpenFile::append(std::string_view bytes) {
  return write_all(descriptor_.get(), bytes, path_);
}

Status OpenFile::write_at(std::uint64_t offset, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    const auto written = ::pwrite(descriptor_.get(), bytes.data() + done, bytes.size() - done,
                                  static_cast<off_t>(offset + done));
    if (written < 0 && errno != EINTR) return cannot_write(path_);
    if (written > 0) done += static_cast<std::size_t>(written);
  }
  return {};
}

Status OpenFile::resize(std::uint64_t size) {
  const bool resized = ::ftruncate(descriptor_.get(), static_cast<off_t>(size)) == 0;
  return resized ? Status{} : cannot_write(path_);
}

Status OpenFile::sync() { return ::fsync(descriptor_.get()) == 0 ? Status{} : cannot_write(path_); }

}  // namespace flowsim
