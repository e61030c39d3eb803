#include "data/yaml/scalar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "data/doc/builder.hpp"

namespace flowsim::yaml {
namespace {

__extension__ using Magnitude = unsigned __int128;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> spellings) {
  return std::find(spellings.begin(), spellings.end(), text) != spellings.end();
}

/// Nothing if `digits` is not a whole number within 128 bits.
std::optional<Magnitude> read_magnitude(std::string_view digits) {
  int base = 10;
  for (const auto& [prefix, radix] : {std::pair{"0x", 16}, {"0o", 8}, {"0b", 2}}) {
    if (digits.starts_with(prefix)) base = radix;
  }
  if (base != 10) digits.remove_prefix(2);
  if (digits.empty()) return std::nullopt;
  Magnitude magnitude = 0;
  for (const char c : digits) {
    const int digit = hex_digit_value(c);
    if (digit < 0 || digit >= base || magnitude > (~Magnitude{0} - digit) / base) {
      return std::nullopt;
    }
    magnitude = magnitude * base + digit;
  }
  return magnitude;
}

/// Absent if `text` is not a number, and so is a string.
Result<doc::Document> type_number(std::string_view text) {
  const bool negative = text.starts_with('-');
  const std::string_view digits = text.substr(negative || text.starts_with('+') ? 1 : 0);
  if (digits.empty() || !(is_digit(digits.front()) || digits.front() == '.'))
    return doc::Document{};
  // Flow reads digits with a leading zero, such as a postal code, as a string.
  if (digits.size() > 1 && digits.front() == '0' &&
      std::all_of(digits.begin(), digits.end(), is_digit)) {
    return doc::Document{};
  }

  doc::Builder number;
  if (const auto magnitude = read_magnitude(digits)) {
    if (*magnitude > (negative ? Magnitude{1} << 63 : Magnitude{~std::uint64_t{0}})) {
      return error("bad-yaml", {}, fmt::format("the integer {} does not fit in 64 bits", text))
          .with_hint("quote it to keep it as a string");
    }
    const auto bits = static_cast<std::uint64_t>(*magnitude);
    if (negative) {
      number.integer(static_cast<std::int64_t>(0 - bits));
    } else {
      number.unsigned_integer(bits);
    }
  } else if (const auto real = parse_number<double>(digits)) {
    number.real(negative ? -*real : *real);
  } else if (is_one_of(digits, {".inf", ".Inf", ".INF"}) ||
             is_one_of(text, {".nan", ".NaN", ".NAN"})) {
    number.null();  // JSON cannot hold these.
  } else {
    return doc::Document{};
  }
  return number.finish();
}

}  // namespace

Result<doc::Document> type_plain_scalar(std::string_view text) {
  if (is_one_of(text, {"", "~", "null", "Null", "NULL"})) return doc::Document{doc::Value::null()};
  const bool is_true = is_one_of(text, {"true", "True", "TRUE"});
  if (!is_true && !is_one_of(text, {"false", "False", "FALSE"})) return type_number(text);
  doc::Builder boolean;
  boolean.boolean(is_true);
  return boolean.finish();
}

Result<doc::Document> type_tagged_scalar(std::string_view text, std::string_view tag) {
  if (!is_one_of(tag, {"null", "bool", "int", "float"})) return doc::Document{};
  doc::Document typed = TRY(type_plain_scalar(text));
  const doc::Value value = typed.root();
  if (tag == "float" && value.is_number()) {
    doc::Builder real;
    real.real(value.to_double());
    return real.finish();
  }
  if ((tag == "null" && value.is_null()) || (tag == "bool" && value.is(doc::Kind::Boolean)) ||
      (tag == "int" && value.is_number() && !value.is(doc::Kind::Float))) {
    return typed;
  }
  return error("bad-yaml", {}, fmt::format("`{}` does not fit the tag !!{}", abbreviate(text), tag))
      .with_hint("remove the tag");
}

}  // namespace flowsim::yaml
