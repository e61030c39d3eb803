#include "data/doc/json_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/text.hpp"

namespace flowsim::doc {
namespace {

/// Appending to a string piece by piece costs more than the rest of printing a document. So a value
/// that is sure to fit is written into a buffer of this size, and then appended whole. The `put`
/// functions write at `at`, check for no room, and give the end of what they wrote.
constexpr std::size_t kBufferBytes = 8192;
constexpr std::size_t kLongestNumber = 32;
using Buffer = std::array<char, kBufferBytes + kLongestNumber>;

[[gnu::always_inline]] inline char* put(std::string_view text, char* at) {
  packing::copy_bytes(at, text);
  return at + text.size();
}

/// Whether none of eight bytes needs an escape, testing them all at once. `kEach * n` has `n` in
/// every byte, and subtracting it sets the top bit of a byte below `n`. The first XOR brings the
/// quote down beside the control characters, and the second turns a backslash into zero.
bool is_plain(std::uint64_t bytes) {
  constexpr std::uint64_t kEach = 0x0101'0101'0101'0101;
  const std::uint64_t below =
      ((bytes ^ (kEach * 0x02)) - kEach * 0x21) | ((bytes ^ (kEach * '\\')) - kEach);
  return (below & ~bytes & (kEach * 0x80)) == 0;
}

/// Copies `text`, and says whether that will do, as nothing in it needs an escape. It takes the
/// widest unit that fits, and the last of those may overlap the one before it.
[[gnu::always_inline]] inline bool copy_if_plain(std::string_view text, char* at) {
  const auto copy = [&](auto unit, std::size_t offset) -> std::uint64_t {
    std::memcpy(&unit, text.data() + offset, sizeof unit);
    std::memcpy(at + offset, &unit, sizeof unit);
    return unit;
  };
  const std::size_t size = text.size();
  if (size > 8) {
    for (std::size_t offset = 0; offset + 8 < size; offset += 8) {
      if (!is_plain(copy(std::uint64_t{}, offset))) return false;
    }
    return is_plain(copy(std::uint64_t{}, size - 8));
  }
  if (size >= 4) return is_plain(copy(std::uint32_t{}, 0) << 32 | copy(std::uint32_t{}, size - 4));
  if (size == 0) return true;
  constexpr std::uint64_t kFiveSpaces = 0x2020'2020'2000'0000;
  return is_plain(kFiveSpaces | copy(std::uint8_t{}, 0) << 16 |
                  copy(std::uint8_t{}, size / 2) << 8 | copy(std::uint8_t{}, size - 1));
}

[[gnu::noinline]] char* put_escaped(std::string_view text, char* at) {
  constexpr std::string_view kRaw = "\"\\\b\f\n\r\t";
  constexpr std::string_view kLetters = "\"\\bfnrt";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) >= 0x20 && c != '"' && c != '\\') {
      *at++ = c;
    } else if (const auto known = kRaw.find(c); known != std::string_view::npos) {
      *at++ = '\\';
      *at++ = kLetters[known];
    } else {
      // Clang cannot link `fmt::format_to` against a fmt 9 that GCC built.
      at = std::ranges::copy(fmt::format("\\u{:04x}", static_cast<int>(c)), at).out;
    }
  }
  return at;
}

[[gnu::always_inline]] inline char* put_string(std::string_view text, char* at) {
  *at++ = '"';
  at = copy_if_plain(text, at) ? at + text.size() : put_escaped(text, at);
  *at++ = '"';
  return at;
}

/// The shortest digits that read back, laid out as Rust's serde_json lays them out.
[[gnu::noinline]] char* put_real(double number, char* at) {
  const double size = std::abs(number);
  const bool plain = size == 0 || (size >= 1e-5 && size < 1e16);
  const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  char* end = std::to_chars(at, at + kLongestNumber, number, format).ptr;
  if (plain) return std::find(at, end, '.') == end ? put(".0", end) : end;
  // `to_chars` writes 1e+16 and 1e-07 where serde_json writes 1e16 and 1e-7.
  char* sign = std::find(at, end, 'e') + 1;
  char* exponent = std::find_if(sign + 1, end, [](char digit) { return digit != '0'; });
  if (*sign == '-') ++sign;
  std::memmove(sign, exponent, end - exponent);
  return sign + (end - exponent);
}

char* put_array(Value array, char* at);
char* put_object(Value object, char* at);

[[gnu::always_inline]] inline char* put_value(Value value, char* at) {
  switch (value.kind()) {
    case Kind::Null: return put("null", at);
    case Kind::Boolean: return put(value.as_boolean() ? "true" : "false", at);
    case Kind::Integer: return std::to_chars(at, at + kLongestNumber, value.as_integer()).ptr;
    case Kind::Unsigned: return std::to_chars(at, at + kLongestNumber, value.as_unsigned()).ptr;
    case Kind::Float: return put_real(value.as_float(), at);
    case Kind::String: return put_string(value.as_string(), at);
    case Kind::Array: return put_array(value, at);
    case Kind::Object: break;
  }
  return put_object(value, at);
}

[[gnu::noinline]] char* put_array(Value array, char* at) {
  *at++ = '[';
  const char* const first = at;
  for (const Value item : array.items()) {
    if (at != first) *at++ = ',';
    at = put_value(item, at);
  }
  *at++ = ']';
  return at;
}

[[gnu::noinline]] char* put_object(Value object, char* at) {
  *at++ = '{';
  const char* const first = at;
  for (const Member member : object.members()) {
    if (at != first) *at++ = ',';
    at = put_string(member.name, at);
    *at++ = ':';
    at = put_value(member.value, at);
  }
  *at++ = '}';
  return at;
}

/// An array or an object that might not fit in a buffer, a child at a time.
void write_in_parts(Value value, std::string& out) {
  const bool is_object = value.is_object();
  out += is_object ? '{' : '[';
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (i > 0) out += ',';
    if (is_object) {
      write_json_string(value.member(i).name, out);
      out += ':';
    }
    write_json(is_object ? value.member(i).value : value.item(i), out);
  }
  out += is_object ? '}' : ']';
}

/// `line_start` is a line feed and the indentation of the line on which `value` starts.
void write_indented(Value value, const std::string& line_start, std::string& out) {
  const bool is_object = value.is_object();
  if ((!is_object && !value.is_array()) || value.size() == 0) return write_json(value, out);
  const std::string inner = line_start + "  ";
  out += is_object ? '{' : '[';
  for (std::size_t i = 0; i < value.size(); ++i) {
    out.append(i > 0 ? "," : "").append(inner);
    if (is_object) {
      write_json_string(value.member(i).name, out);
      out += ": ";
    }
    write_indented(is_object ? value.member(i).value : value.item(i), inner, out);
  }
  out.append(line_start).append(is_object ? "}" : "]");
}

}  // namespace

void write_json(Value value, std::string& out) {
  if (longest_json(value) > kBufferBytes) {
    return value.is_string() ? write_json_string(value.as_string(), out)
                             : write_in_parts(value, out);
  }
  Buffer buffer;
  out.append(buffer.data(), put_value(value, buffer.data()) - buffer.data());
}

void write_json_string(std::string_view text, std::string& out) {
  constexpr std::size_t kPieceBytes = kBufferBytes / kMostJsonPerByte;
  Buffer buffer;
  out += '"';
  for (std::size_t done = 0; done < text.size(); done += kPieceBytes) {
    const std::string_view piece = text.substr(done, kPieceBytes);
    if (copy_if_plain(piece, buffer.data())) {
      out += piece;
    } else {
      out.append(buffer.data(), put_escaped(piece, buffer.data()) - buffer.data());
    }
  }
  out += '"';
}

RowWriter::RowWriter(const std::vector<std::string>& names) {
  columns_.reserve(names.size());
  for (const std::string& name : names) {
    std::string opening = columns_.empty() ? "" : ",";
    write_json_string(name, opening);
    columns_.push_back({name, opening + ":"});
  }
}

void RowWriter::write(Value row, std::string& out) {
  Buffer buffer;
  char* at = put("{", buffer.data());
  for (Column& column : columns_) {
    const Value found = row.find(column.name, column.hint);
    const Value value = found ? found : Value::null();
    const auto used = static_cast<std::size_t>(at - buffer.data());
    if (used + column.opening.size() + longest_json(value) <= kBufferBytes) {
      at = put_value(value, put(column.opening, at));
    } else {
      out.append(buffer.data(), used).append(column.opening);
      write_json(value, out);
      at = buffer.data();
    }
  }
  out.append(buffer.data(), put("}", at) - buffer.data());
}

std::string to_json(Value value) {
  std::string text;
  write_json(value, text);
  return text;
}

std::string to_indented_json(Value value) {
  std::string text;
  write_indented(value, "\n", text);
  // JSON allows these unescaped, with DEL and the C1 controls. YAML forbids them, or may take them
  // for line ends.
  for (const auto& [raw, escaped] : {std::pair{"\u2028", "\\u2028"},
                                     {"\u2029", "\\u2029"},
                                     {"\uFEFF", "\\ufeff"},
                                     {"\uFFFE", "\\ufffe"},
                                     {"\uFFFF", "\\uffff"}}) {
    text = replace_all(text, raw, escaped);
  }
  return printable(text);
}

std::string to_brief_json(Value value) { return abbreviate(to_json(value)); }

}  // namespace flowsim::doc
