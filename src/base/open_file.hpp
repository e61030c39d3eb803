#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/files.hpp"
#include "base/function_ref.hpp"

namespace flowsim {

/// A regular file that may be too large to hold in memory, and so is read and written in pieces.
/// Failures name it, and have no location.
class OpenFile {
 public:
  static Result<OpenFile> read_only(std::string path);
  /// An empty file to write and read, in place of any at `path`.
  static Result<OpenFile> create(std::string path);
  /// The same with no name, which goes when it is closed. Nothing if no folder will take one.
  static std::optional<OpenFile> temporary();

  const std::string& path() const { return path_; }
  Result<std::uint64_t> size() const;

  /// Gives the number of bytes read, which is less than asked for only at the end of the file.
  Result<std::size_t> read_at(std::uint64_t offset, std::span<char> into) const;
  /// Visits all of the file, in order.
  Status for_each_piece(FunctionRef<Status(std::string_view)> visit) const;
  Result<std::string> read_all() const;
  /// In lower-case hexadecimal.
  Result<std::string> sha256() const;

  /// Writes after what `append` last wrote, wherever `write_at` has been since.
  Status append(std::string_view bytes);
  Status write_at(std::uint64_t offset, std::string_view bytes);
  Status resize(std::uint64_t size);
  /// Waits until all that was written is on the disk.
  Status sync();

 private:
  OpenFile(Descriptor descriptor, std::string path)
      : descriptor_{std::move(descriptor)}, path_{std::move(path)} {}

  Descriptor descriptor_;
  std::string path_;
};

}  // namespace flowsim
