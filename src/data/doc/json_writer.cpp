#include "data/doc/json_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.hpp"

namespace flowsim::doc {
namespace {

/// Writes into a buffer of its own, since appending to a string piece by piece costs more than
/// the rest of printing a document.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_{out} {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { spill(); }

  void write(Value value) {
    switch (value.kind()) {
      case Kind::Null: return put("null");
      case Kind::Boolean: return put(value.as_boolean() ? "true" : "false");
      case Kind::Integer: return write_whole(value.as_integer());
      case Kind::Unsigned: return write_whole(value.as_unsigned());
      case Kind::Float: return write_real(value.as_float());
      case Kind::String: return write_string(value.as_string());
      case Kind::Array: return write_array(value);
      case Kind::Object: return write_object(value);
    }
  }

  void write_string(std::string_view text) {
    if (text.size() <= kLongestPlain && is_plain(text)) {
      char* at = claim(text.size() + 2);
      used_ += text.size() + 2;
      at[0] = '"';
      packing::copy_bytes(at + 1, text);
      at[text.size() + 1] = '"';
      return;
    }
    put('"');
    for (const char c : text) {
      if (needs_escape(c)) {
        write_escape(c);
      } else {
        put(c);
      }
    }
    put('"');
  }

 private:
  static constexpr std::size_t kLongestNumber = 32;
  /// A longer string might not fit in the buffer in one piece.
  static constexpr std::size_t kLongestPlain = 512;

  static bool needs_escape(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\';
  }

  /// Whether none of the bytes of one `Chunk` needs an escape, testing them all at once. `kEach` is
  /// 0x0101..., so `kEach * n` has `n` in every byte. Subtracting that sets the top bit of a byte
  /// below `n`. To look for one character, XOR turns it into zero, which is below 1.
  template <typename Chunk>
  static bool is_plain_at(const char* at) {
    constexpr Chunk kEach = ~Chunk{0} / 0xFF;
    const auto bytes = packing::load<Chunk>(at);
    const auto any_below = [](Chunk in, Chunk bound) { return (in - kEach * bound) & ~in; };
    const Chunk found = any_below(bytes, 0x20) | any_below(bytes ^ (kEach * '"'), 1) |
                        any_below(bytes ^ (kEach * '\\'), 1);
    return (found & (kEach * 0x80)) == 0;
  }

  /// The last chunk is taken from the end, and may overlap the one before it.
  static bool is_plain(std::string_view text) {
    if (text.size() < 4) return std::none_of(text.begin(), text.end(), needs_escape);
    const char* end = text.data() + text.size();
    if (text.size() < 8)
      return is_plain_at<std::uint32_t>(text.data()) && is_plain_at<std::uint32_t>(end - 4);
    for (const char* at = text.data(); at < end - 8; at += 8) {
      if (!is_plain_at<std::uint64_t>(at)) return false;
    }
    return is_plain_at<std::uint64_t>(end - 8);
  }

  void spill() { out_.append(buffer_.data(), std::exchange(used_, 0)); }
  /// Makes room for `count` bytes, which must fit in the buffer. The caller adds to `used_`.
  char* claim(std::size_t count) {
    if (used_ + count > buffer_.size()) spill();
    return buffer_.data() + used_;
  }
  void put(char c) {
    *claim(1) = c;
    ++used_;
  }
  void put(std::string_view text) {
    std::memcpy(claim(text.size()), text.data(), text.size());
    used_ += text.size();
  }

  [[gnu::noinline]] void write_escape(char c) {
    constexpr std::string_view kRaw = "\"\\\b\f\n\r\t";
    constexpr std::string_view kLetters = "\"\\bfnrt";
    const auto known = kRaw.find(c);
    put(known == std::string_view::npos ? fmt::format("\\u{:04x}", static_cast<int>(c))
                                        : std::string{'\\', kLetters[known]});
  }

  template <typename Whole>
  void write_whole(Whole number) {
    char* cursor = claim(kLongestNumber);
    used_ += std::to_chars(cursor, cursor + kLongestNumber, number).ptr - cursor;
  }

  /// The shortest digits that read back, laid out as Rust's serde_json lays them out.
  void write_real(double number) {
    const double size = std::abs(number);
    const bool plain = size == 0 || (size >= 1e-5 && size < 1e16);
    std::array<char, kLongestNumber> digits{};
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    const char* end = std::to_chars(digits.begin(), digits.end(), number, format).ptr;
    const std::string_view text{digits.data(), static_cast<std::size_t>(end - digits.data())};
    if (plain) {
      put(text);
      if (text.find('.') == std::string_view::npos) put(".0");
      return;
    }
    // `to_chars` writes 1e+16 and 1e-07 where serde_json writes 1e16 and 1e-7.
    const auto sign = text.find('e') + 1;
    put(text.substr(0, text[sign] == '-' ? sign + 1 : sign));
    put(text.substr(text.find_first_not_of('0', sign + 1)));
  }

  void write_array(Value array) {
    put('[');
    for (std::size_t i = 0; i < array.size(); ++i) {
      if (i > 0) put(',');
      write(array.item(i));
    }
    put(']');
  }

  void write_object(Value object) {
    put('{');
    for (std::size_t i = 0; i < object.size(); ++i) {
      if (i > 0) put(',');
      const Member member = object.member(i);
      write_string(member.name);
      put(':');
      write(member.value);
    }
    put('}');
  }

  std::string& out_;
  std::array<char, 1024> buffer_;
  std::size_t used_ = 0;
};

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

void write_json(Value value, std::string& out) { JsonWriter{out}.write(value); }

void write_json_string(std::string_view text, std::string& out) {
  JsonWriter{out}.write_string(text);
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
