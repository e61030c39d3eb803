#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/result.hpp"

namespace flowsim {

/// Owns a file descriptor, and closes it. A negative number means none, as a failed `open` gives.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_{number} {}
  Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }

 private:
  int number_;
};

/// Everything that loading a catalog needs from outside the process.
class FileSource {
 public:
  virtual ~FileSource() = default;
  virtual bool exists(const std::string& path) const = 0;
  /// The file's bytes, or the first `limit` of them. A failure has no location.
  virtual Result<std::string> read(const std::string& path, std::size_t limit) const = 0;
};

/// The real files.
const FileSource& disk();

/// Reads a hand-written file of at most 16 MiB, however it was saved. A file that cannot be read
/// is reported at `referrer`.
Result<std::shared_ptr<const SourceFile>> load_text(const FileSource& files,
                                                    const std::string& path,
                                                    const Location& referrer = {});

/// The errors for a system call on `path` that has just failed.
Diagnostic cannot_read(std::string_view path);
Diagnostic cannot_write(std::string_view path);

/// Reads until the end of the file, or until it has `limit` bytes. For these two, `name` is what an
/// error calls the file.
Result<std::string> read_up_to(int descriptor, std::size_t limit, std::string_view name);
Status write_all(int descriptor, std::string_view bytes, std::string_view name);
/// Creates or replaces `path` in one step. Even after a crash it holds the old bytes or the new.
Status replace_file(const std::string& path, std::string_view bytes);

}  // namespace flowsim
