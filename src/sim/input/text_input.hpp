#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/time.hpp"

namespace flowsim::sim {

/// Decides what happens when a pipe has nothing to read yet.
class Waiter {
 public:
  virtual ~Waiter() = default;
  /// Blocks until `descriptor` is readable. Returns false to give up, which ends the input.
  virtual Result<bool> wait_for(int descriptor) = 0;
};

enum class WaitEnd { Readable, TimedOut, Interrupted };
/// Blocks until `descriptor` is readable, or `interruption` is, unless that is negative. The
/// timeout is by the wall clock.
WaitEnd wait_until_readable(int descriptor, std::optional<Duration> timeout, int interruption = -1);
/// The note for input that a timeout ended.
Diagnostic input_timed_out();

/// A file or a pipe, read a piece at a time as UTF-8, since input may exceed memory.
class TextInput {
 public:
  /// `-` is standard input. Borrows `waiter`.
  static Result<TextInput> open(const std::string& path, Waiter& waiter);

  /// Appends at least one byte to `text`, waiting if it must. Returns false at the end.
  Result<bool> read_more(std::string& text);
  /// In place of that: the next bytes as they are, valid until the next call. Empty at the end.
  Result<std::string_view> read_piece();

  bool has_ended() const { return ended_; }
  std::uint64_t bytes_read() const { return bytes_read_; }
  /// Known only for a regular file.
  std::optional<std::uint64_t> size() const { return size_; }

 private:
  TextInput(std::string path, Descriptor file, Waiter& waiter);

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
