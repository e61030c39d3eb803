#include "base/text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "base/assert.hpp"

namespace flowsim {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// The length of the character that starts `text`, or 0 if none does.
std::size_t decode_first(std::string_view text, utf8proc_int32_t& code_point) {
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code_point);
  return length < 0 ? 0 : static_cast<std::size_t>(length);
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lowered{text};
  std::transform(lowered.begin(), lowered.end(), lowered.begin(), lower);
  return lowered;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return lower(x) == lower(y); });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  ASSERT(!from.empty());
  std::string replaced;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

template <>
std::optional<double> parse_number(std::string_view text) {
  // `strtod` would also take leading space, a plus sign and hexadecimal.
  if (text.substr(0, 1).find_first_of("-.0123456789iInN") != 0) return std::nullopt;
  if (text.find_first_of("xX") != std::string_view::npos) return std::nullopt;
  const std::string terminated{text};
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(terminated.c_str(), &end);
  if (end != terminated.c_str() + terminated.size()) return std::nullopt;
  // It reports a subnormal number as out of range too.
  if (errno == ERANGE && (number == 0 || std::isinf(number))) return std::nullopt;
  return number;
}

std::string count_of(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::size_t count_code_points(std::string_view text) {
  return text.size() -
         static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation_byte));
}

std::optional<std::size_t> find_invalid_utf8(std::string_view text) {
  // Most text is ASCII. A loop with no early exit finds that out fastest, since it is vectorised.
  char any_high_bit = 0;
  for (const char c : text) any_high_bit = static_cast<char>(any_high_bit | c);
  if ((any_high_bit & 0x80) == 0) return std::nullopt;
  for (std::size_t at = 0; at < text.size();) {
    utf8proc_int32_t code_point = 0;
    const bool ascii = (text[at] & 0x80) == 0;
    const std::size_t length = ascii ? 1 : decode_first(text.substr(at), code_point);
    if (length == 0) return at;
    at += length;
  }
  return std::nullopt;
}

void append_utf8(std::string& text, char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    const std::size_t length = decode_first(text, c);
    const bool is_control = c < 0x20 || (c >= 0x7F && c < 0xA0);
    if (length == 0) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (is_control && c != '\n' && c != '\t') {
      shown += fmt::format("\\u{:04x}", c);
    } else {
      shown.append(text.substr(0, length));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string printable_line(std::string_view text) {
  return replace_all(replace_all(printable(text), "\n", "\\n"), "\t", " ");
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    text.remove_prefix(std::max<std::size_t>(decode_first(text, c), 1));
    width += c < 0x80 ? 1 : utf8proc_charwidth(c);
  }
  return width;
}

std::string shell_quoted(std::string_view text) {
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string abbreviate(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return std::string{text};
  // Back up to the start of a character, so as not to cut one in two.
  while (limit > 0 && is_continuation_byte(text[limit])) --limit;
  return std::string{text.substr(0, limit)} + "…";
}

}  // namespace flowsim
