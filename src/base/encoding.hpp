#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace flowsim {

/// How a file was saved, as its byte order mark tells.
enum class Encoding { Utf8, Utf8WithMark, Utf16Little, Utf16Big };

/// Turns a file's bytes into UTF-8 without a mark, a piece at a time. What is not valid UTF-16
/// comes out as invalid UTF-8, so that one later check locates both.
class TextDecoder {
 public:
  /// Appends to `text`. A character that `bytes` cuts in two waits for the next piece.
  void decode(std::string_view bytes, std::string& text);
  /// Call at the end of the file.
  void finish(std::string& text);
  Encoding encoding() const { return encoding_.value_or(Encoding::Utf8); }

 private:
  void decode_held(std::string& text);

  /// Empty until enough bytes have come to tell.
  std::optional<Encoding> encoding_;
  /// Bytes that were given but cannot be decoded yet.
  std::string held_;
};

/// A byte that has no place in UTF-8 text, with advice on how it probably got there.
struct StrayByte {
  std::size_t offset;
  std::string_view message;
  std::string_view hint;
};
std::optional<StrayByte> find_stray_byte(std::string_view text);

/// The bytes that decode to `text`, mark included.
std::string encode_text(std::string_view text, Encoding encoding);

}  // namespace flowsim
