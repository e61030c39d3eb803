#include "doc/json_writer.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace flowsim::doc {
namespace {

/// Writes through a raw cursor into space claimed ahead, since appending to a string piece by
/// piece costs more than the rest of printing a document.
class JsonWriter {
 public:
  explicit JsonWriter(std::string& out) : out_{out}, used_{out.size()} {}
  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter() { out_.resize(used_); }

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
    put('"');
    while (true) {
      char* cursor = claim(text.size());
      std::size_t plain = 0;
      for (; plain < text.size() && !needs_escape(text[plain]); ++plain)
        cursor[plain] = text[plain];
      used_ += plain;
      if (plain == text.size()) break;
      write_escape(text[plain]);
      text.remove_prefix(plain + 1);
    }
    put('"');
  }

 private:
  static constexpr std::size_t kLongestNumber = 32;

  static bool needs_escape(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == '"' || c == '\\';
  }

  char* claim(std::size_t count) {
    if (used_ + count > out_.size()) out_.resize(used_ + count + 256);
    return out_.data() + used_;
  }
  void put(char c) {
    *claim(1) = c;
    ++used_;
  }
  void put(std::string_view text) { used_ += text.copy(claim(text.size()), text.size()); }

  void write_escape(char c) {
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
    std::array<char, kLongestNumber> buffer{};
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    const char* end = std::to_chars(buffer.begin(), buffer.end(), number, format).ptr;
    const std::string_view text{buffer.data(), static_cast<std::size_t>(end - buffer.data())};
    if (plain) {
      put(text);
      if (text.find('.') == std::string_view::npos) put(".0");
      return;
    }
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
  std::size_t used_;
};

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
  return printable(text);  // JSON allows DEL and the C1 controls unescaped, and YAML does not.
}

std::string to_brief_json(Value value) { return abbreviate(to_json(value)); }

}  // namespace flowsim::doc
