#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/json_parser.hpp"
#include "sim/input/text_input.hpp"

namespace flowsim::sim {

/// Cuts JSON values out of a stream, one to a line or pretty-printed. It can also step inside an
/// array, so that one holding the whole input is never in memory.
class ValueReader {
 public:
  /// `name` is borrowed.
  ValueReader(TextInput input, std::string_view name, std::uint64_t max_bytes)
      : input_{std::move(input)}, name_{name}, max_bytes_{max_bytes} {}

  /// The first byte of what comes next, or nothing at the end.
  Result<std::optional<char>> peek();
  /// A quick `peek` for the usual case: true if it has moved to a next line that starts with `c`.
  bool next_line_starts_with(char c) {
    if (at_ + 1 >= buffer_.size() || buffer_[at_] != '\n' || buffer_[at_ + 1] != c) return false;
    ++at_;
    ++line_;
    return true;
  }
  /// After `peek`: the first byte beyond that one that is not white space.
  Result<std::optional<char>> peek_beyond();
  /// After `peek`: the next value, valid until the next call of any kind.
  Result<doc::Value> read(std::size_t max_nesting);

  /// After `peek` gave `[`.
  void enter_array();
  /// Moves to the array's next item, and peeks at it. Gives nothing once it has left the array.
  Result<std::optional<char>> next_item();
  std::size_t open_arrays() const { return has_item_.size(); }

  /// Of the value last read: its text, its line, and its place with the text around it.
  std::string_view text() const { return {buffer_.data() + value_start_, at_ - value_start_}; }
  Origin origin() const { return {name_, value_line_}; }
  Location where() const { return locate(value_start_); }
  /// The place of what `peek` saw.
  Location next_place();
  const TextInput& input() const { return input_; }

 private:
  /// Drops what has been consumed, and reads more. False at the end.
  Result<bool> refill();
  void mark_value_start();
  Diagnostic too_large();
  /// The byte `distance` ahead, reading more if it must.
  Result<std::optional<char>> byte_at(std::size_t distance);
  bool read_whole_line(std::size_t max_nesting);
  /// Finds the value's end by its brackets and quotes, or where it was broken off.
  Result<std::size_t> measure_value();
  Location locate(std::size_t offset) const;

  TextInput input_;
  std::string_view name_;
  std::uint64_t max_bytes_;
  doc::JsonParser parser_;
  doc::Builder value_;

  std::string buffer_;
  std::size_t at_ = 0;
  std::uint64_t line_ = 1;
  std::size_t value_start_ = 0;
  std::uint64_t value_line_ = 1;
  /// A line that holds other than exactly one value, and so is not worth parsing whole again.
  std::uint64_t irregular_line_ = 0;
  /// For each array entered, whether it has had an item.
  std::vector<bool> has_item_;
};

}  // namespace flowsim::sim
