#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "base/files.hpp"

namespace flowsim::sim {

/// Decides what happens when a pipe has nothing to read yet.
class Waiter {
 public:
  virtual ~Waiter() = default;
  /// Blocks until `descriptor` is readable. Returns false to give up, which ends the input.
  virtual Result<bool> wait_for(int descriptor) = 0;
};

/// A file or a pipe, read a piece at a time as UTF-8, since input may exceed memory.
class TextInput {
 public:
  /// `-` is standard input. Borrows `waiter`.
  static Result<TextInput> open(const std::string& path, Waiter& waiter);

  /// Appends at least one byte to `text`, waiting if it must. Returns false at the end.
  Result<bool> read_more(std::string& text);

  bool has_ended() const { return ended_; }
  std::uint64_t bytes_read() const { return bytes_read_; }
  /// Known only for a regular file.
  std::optional<std::uint64_t> size() const { return size_; }

 private:
  TextInput(std::string path, Descriptor file, Waiter& waiter);
  /// Reads into `piece_`, and returns how many bytes it got, which is 0 at the end.
  Result<std::size_t> read_piece();

  std::string path_;
  Descriptor file_;
  Waiter* waiter_;
  std::optional<std::uint64_t> size_;
  std::uint64_t bytes_read_ = 0;
  bool ended_ = false;
  TextDecoder decoder_;
  std::vector<char> piece_;
};

}  // namespace flowsim::sim
