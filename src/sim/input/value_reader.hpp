#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "data/doc/json_parser.hpp"
#include "sim/input/text_input.hpp"

namespace flowsim::sim {

/// Cuts JSON values out of a stream, one to a line or pretty-printed. It can also step inside an
/// array, so that one holding the whole input is never in memory.
///
/// Nearly all input has one value to a line, so it first tries to parse the rest of the line. Only
/// if that fails does it follow brackets and quotes, byte by byte, to find where the value ends.
class ValueReader {
 public:
  /// Borrows `name`, which is what messages call the input. `limits` bound the size of a value.
  ValueReader(TextInput input, std::string_view name, const Limits& limits);

  /// Skips white space, and gives the next byte without consuming it. Nothing at the end.
  Result<std::optional<char>> peek();
  /// A quick `peek` for the usual case. If the line ends here and the next starts with `c`, moves
  /// to that and returns true. Otherwise it does nothing.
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

  /// Steps inside the array whose `[` the last `peek` gave.
  void enter_array();
  /// Moves to the array's next item, and peeks at it. Gives nothing once it has left the array.
  Result<std::optional<char>> next_item();
  /// How many arrays it has entered and not yet left.
  std::size_t open_arrays() const { return has_item_.size(); }

  /// Whether `line` exists, and no value is left to start on it. It reads nothing more to find out,
  /// so in the middle of a line it may say no.
  bool has_finished_line(std::uint64_t line) const;

  /// These three describe the value last read. `where` copies the text around it, so it is slow.
  std::string_view text() const { return {buffer_.data() + value_start_, at_ - value_start_}; }
  Origin origin() const { return {name_, value_line_}; }
  Location where() const { return locate(value_start_); }
  /// The place of what `peek` saw.
  Location next_place();
  /// The part of the input that is in memory. During the first value, that is how the input starts.
  std::string_view held_text() const { return buffer_; }
  const TextInput& input() const { return input_; }

 private:
  /// Drops what has been consumed, and reads more. Returns false at the end.
  Result<bool> refill();
  void mark_value_start();
  Diagnostic too_large();
  /// The byte `distance` ahead, reading more if it must.
  Result<std::optional<char>> byte_at(std::size_t distance);
  /// Consumes the rest of the line if that is exactly one value, and says whether it did.
  bool read_whole_line(std::size_t max_nesting);
  bool parse_line(std::string_view line, std::size_t max_nesting);
  /// The length of the next value, or of as much of it as there is if it was cut short.
  Result<std::size_t> measure_value();
  Location locate(std::size_t offset) const;

  TextInput input_;
  std::string_view name_;
  Limits limits_;
  std::uint64_t max_bytes_;
  doc::JsonParser parser_;
  /// Over the whole lines in `buffer_`, for as long as each is just one value. Starting it reads
  /// them all, so that is done only once for each refill.
  doc::JsonRun run_;
  bool may_start_run_ = false;
  doc::Builder value_;

  /// The part of the input that is in memory. `at_` and `value_start_` are offsets into it.
  std::string buffer_;
  /// The first byte not yet consumed, and its line.
  std::size_t at_ = 0;
  std::uint64_t line_ = 1;
  /// Where the value last read began.
  std::size_t value_start_ = 0;
  std::uint64_t value_line_ = 1;
  /// The last line that `read_whole_line` failed on. Trying again for each of the many values that
  /// one line may hold would take quadratic time.
  std::uint64_t irregular_line_ = 0;
  /// For each array entered, whether an item has been read, so that a comma must come next.
  std::vector<bool> has_item_;
};

}  // namespace flowsim::sim
