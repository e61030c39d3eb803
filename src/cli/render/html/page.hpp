#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace flowsim::cli {

/// The report's page: its style, its scripts, and in their midst one JSON value, which is given in
/// calls like those of `doc::Builder`. The JSON goes straight into the page. Building it apart and
/// copying it in would take more memory than the whole of a simple replay.
class Page {
 public:
  explicit Page(std::size_t most_bytes);

  void begin_object() { begin('{', '}'); }
  void begin_array() { begin('[', ']'); }
  void end();
  Page& key(std::string_view name);
  void integer(std::int64_t value);
  /// `text` may have any bytes.
  void string(std::string_view text);
  /// A member that is `true`, or else is left out.
  void flag(std::string_view name, bool is_set);

  /// Once it is, more calls add nothing, and it cannot be finished.
  bool is_too_large() const { return text_.size() + ending_.size() >= most_bytes_; }
  std::string finish() &&;

 private:
  void begin(char opening, char closing);
  /// With a comma before it, if it follows a value.
  void add(std::string_view json);

  std::size_t most_bytes_;
  std::string text_;
  /// What follows the JSON.
  std::string ending_;
  /// The bracket that will close each open array or object.
  std::string closings_;
  bool follows_value_ = false;
};

}  // namespace flowsim::cli
