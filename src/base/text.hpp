#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flowsim {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_continuation_byte(char c) { return (c & 0xC0) == 0x80; }

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Case conversions touch ASCII only, whatever the locale.
std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

template <typename Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string joined;
  std::string_view gap;
  for (const auto& part : parts) {
    joined.append(gap).append(part);
    gap = separator;
  }
  return joined;
}

/// The whole of `text` as a number.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Reads what `from_chars` would, which for fractions Apple's library lacks.
template <>
std::optional<double> parse_number(std::string_view text);

/// "1 read", "2 reads".
std::string count_of(std::uint64_t count, std::string_view noun);

std::size_t count_code_points(std::string_view text);
/// The offset of the first byte that is not part of a UTF-8 character.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);
void append_utf8(std::string& text, char32_t code_point);

/// `text` with control characters and stray bytes spelt out, so that a terminal shows it as text.
/// Line feeds and tabs stay.
std::string printable(std::string_view text);
/// As `printable`, on one line, so that users' text cannot pass for a line of ours.
std::string printable_line(std::string_view text);
/// The columns that printable text takes on a terminal.
std::size_t display_width(std::string_view text);
/// As one word of a POSIX shell.
std::string shell_quoted(std::string_view text);
/// At most about `limit` bytes of `text`, with an ellipsis if it was cut.
std::string abbreviate(std::string_view text, std::size_t limit = 120);

}  // namespace flowsim
