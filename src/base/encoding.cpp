#include "base/encoding.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace flowsim {
namespace {

constexpr std::array<std::pair<Encoding, std::string_view>, 3> kMarks{{
    {Encoding::Utf8WithMark, "\xEF\xBB\xBF"},
    {Encoding::Utf16Little, "\xFF\xFE"},
    {Encoding::Utf16Big, "\xFE\xFF"},
}};
/// How gzip, Zstandard, xz, bzip2 and zip files start.
constexpr std::array<std::string_view, 5> kCompressedStarts{"\x1F\x8B", "\x28\xB5\x2F\xFD",
                                                            "\3757zXZ", "BZh", "PK\3\4"};
/// Written in place of broken UTF-16, for `find_stray_byte` to report with its position.
constexpr char kNeverUtf8 = '\xFF';

bool is_utf16(Encoding encoding) {
  return encoding == Encoding::Utf16Little || encoding == Encoding::Utf16Big;
}

/// Removes the mark from `start`. Gives nothing while it is too short to tell.
std::optional<Encoding> take_mark(std::string& start) {
  for (const auto& [encoding, mark] : kMarks) {
    if (start.starts_with(mark)) {
      start.erase(0, mark.size());
      return encoding;
    }
    if (mark.starts_with(start)) return std::nullopt;
  }
  return Encoding::Utf8;
}

/// The 16-bit unit of UTF-16 that starts at byte `at`.
char32_t unit_at(std::string_view bytes, std::size_t at, Encoding encoding) {
  const char32_t first = static_cast<unsigned char>(bytes[at]);
  const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
  return encoding == Encoding::Utf16Big ? (first << 8) | second : (second << 8) | first;
}

void append_unit(std::string& bytes, utf8proc_int32_t unit, Encoding encoding) {
  const bool big = encoding == Encoding::Utf16Big;
  bytes += static_cast<char>(big ? unit >> 8 : unit);
  bytes += static_cast<char>(big ? unit : unit >> 8);
}

}  // namespace

void TextDecoder::decode(std::string_view bytes, std::string& text) {
  if (encoding_ && !is_utf16(*encoding_)) {
    text.append(bytes);
    return;
  }
  held_.append(bytes);
  if (!encoding_) encoding_ = take_mark(held_);
  if (encoding_) decode_held(text);
}

void TextDecoder::decode_held(std::string& text) {
  if (!is_utf16(*encoding_)) {
    text.append(held_);
    held_.clear();
    return;
  }
  std::size_t at = 0;
  for (; at + 2 <= held_.size(); at += 2) {
    const char32_t unit = unit_at(held_, at, *encoding_);
    if (unit < 0xD800 || unit > 0xDFFF) {
      append_utf8(text, unit);
      continue;
    }
    // A character above U+FFFF takes two units: one from D800 to DBFF, then one from DC00 to DFFF.
    if (at + 4 > held_.size()) break;
    const char32_t low = unit_at(held_, at + 2, *encoding_);
    if (unit < 0xDC00 && low >= 0xDC00 && low <= 0xDFFF) {
      append_utf8(text, 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00));
      at += 2;
    } else {
      text += kNeverUtf8;
    }
  }
  held_.erase(0, at);
}

void TextDecoder::finish(std::string& text) {
  if (!held_.empty()) text += kNeverUtf8;
  held_.clear();
}

std::optional<StrayByte> find_stray_byte(std::string_view text) {
  const std::size_t at =
      std::min(find_invalid_utf8(text).value_or(std::string_view::npos), text.find('\0'));
  if (at == std::string_view::npos) return std::nullopt;
  for (const std::string_view start : kCompressedStarts) {
    if (text.starts_with(start))
      return StrayByte{0, "this file is compressed", "decompress it first"};
  }
  if (text[at] == '\0') {
    return StrayByte{
        at, "this is a NUL byte, which no UTF-8 text has",
        "if the file is UTF-32, or UTF-16 without a byte order mark, save it as UTF-8; "
        "otherwise it is damaged"};
  }
  return StrayByte{at, "this byte is not UTF-8 text",
                   "save the file as UTF-8, or as UTF-16 with a byte order mark"};
}

std::string encode_text(std::string_view text, Encoding encoding) {
  std::string bytes;
  for (const auto& [marked, mark] : kMarks) {
    if (marked == encoding) bytes = mark;
  }
  if (!is_utf16(encoding)) return bytes.append(text);
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         static_cast<utf8proc_ssize_t>(text.size()), &c);
    if (c >= 0x10000) {
      append_unit(bytes, 0xD800 + ((c - 0x10000) >> 10), encoding);
      append_unit(bytes, 0xDC00 + (c & 0x3FF), encoding);
    } else {
      append_unit(bytes, c, encoding);
    }
    text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  }
  return bytes;
}

}  // namespace flowsim
