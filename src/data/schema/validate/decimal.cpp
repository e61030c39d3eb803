#include "data/schema/validate/decimal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.hpp"

namespace flowsim::schema {
namespace {

constexpr std::int64_t kMaxSumDigits = 100'000;
constexpr std::int64_t kMaxExponent = std::int64_t{1} << 60;

/// Removes a sign from the front of `text`, and says whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::optional<std::int64_t> parse_exponent(std::string_view text) {
  const bool negative = take_sign(text);
  const auto size = parse_number<std::uint64_t>(text);
  if (!size || *size > kMaxExponent) return std::nullopt;
  return static_cast<std::int64_t>(*size) * (negative ? -1 : 1);
}

/// `digits` times 10 to the `power`. Only long runs of zeros make an exponent.
std::string spell_decimal(std::string digits, std::int64_t power) {
  digits.erase(0, digits.find_first_not_of('0'));
  if (digits.empty()) return "0";
  while (digits.back() == '0') {
    digits.pop_back();
    ++power;
  }

  if (power > 15) return fmt::format("{}e+{}", digits, power);
  if (power >= 0) return digits.append(power, '0');
  const std::int64_t whole = std::ssize(digits) + power;
  if (whole > 0) return digits.insert(whole, ".");
  if (whole >= -5) return "0." + std::string(-whole, '0') + digits;
  if (digits.size() > 1) digits.insert(1, ".");
  return fmt::format("{}E{}", digits, whole - 1);
}

}  // namespace

std::optional<Decimal> Decimal::parse(std::string_view text) {
  Decimal decimal;
  decimal.negative_ = take_sign(text);
  std::optional<std::int64_t> exponent = 0;
  if (const std::size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    exponent = parse_exponent(text.substr(mark + 1));
    text = text.substr(0, mark);
  }
  const std::size_t point = std::min(text.find('.'), text.size());
  const auto digit_count = static_cast<std::size_t>(std::ranges::count_if(text, is_digit));
  if (!exponent || digit_count == 0 || digit_count + (point < text.size() ? 1 : 0) != text.size()) {
    return std::nullopt;
  }

  const std::size_t first = text.find_first_not_of("0.");
  if (first == std::string_view::npos) return decimal;
  const std::size_t last = text.find_last_not_of("0.");
  const auto power_at = [&](std::size_t at) {
    return *exponent + static_cast<std::int64_t>(point - at) - (at < point ? 1 : 0);
  };
  decimal.digits_ = text.substr(first, last + 1 - first);
  decimal.point_ = decimal.digits_.find('.');
  decimal.highest_ = power_at(first);
  decimal.lowest_ = power_at(last);
  return decimal;
}

int Decimal::digit(std::int64_t power) const {
  if (is_zero() || power > highest_ || power < lowest_) return 0;
  const auto at = static_cast<std::size_t>(highest_ - power);
  return digits_[at < point_ ? at : at + 1] - '0';
}

int Decimal::sign() const {
  if (is_zero()) return 0;
  return negative_ ? -1 : 1;
}

int Decimal::compare_size(const Decimal& other) const {
  if (is_zero() || other.is_zero()) return std::abs(sign()) - std::abs(other.sign());
  if (highest_ != other.highest_) return highest_ < other.highest_ ? -1 : 1;
  for (std::int64_t power = highest_; power >= std::min(lowest_, other.lowest_); --power) {
    if (digit(power) != other.digit(power)) return digit(power) < other.digit(power) ? -1 : 1;
  }
  return 0;
}

int Decimal::compare(const Decimal& other) const {
  if (sign() != other.sign()) return sign() < other.sign() ? -1 : 1;
  return sign() * compare_size(other);
}

std::optional<std::string> Decimal::plus(const Decimal& other) const {
  // Column by column, as on paper. With opposite signs the smaller size is taken from the larger.
  const bool is_larger = compare_size(other) >= 0;
  const Decimal& large = is_larger ? *this : other;
  const Decimal& small = is_larger ? other : *this;
  const std::int64_t low = small.is_zero() ? large.lowest_ : std::min(lowest_, other.lowest_);
  if (large.highest_ - low >= kMaxSumDigits) return std::nullopt;

  std::string digits;
  int carry = 0;
  for (std::int64_t power = low; power <= large.highest_ + 1; ++power) {
    // The extra ten keeps a borrow from making the column negative.
    const int column = 10 + carry + large.digit(power) + sign() * other.sign() * small.digit(power);
    digits += static_cast<char>('0' + column % 10);
    carry = column / 10 - 1;
  }
  std::ranges::reverse(digits);
  const std::string size = spell_decimal(std::move(digits), low);
  return large.negative_ && size != "0" ? "-" + size : size;
}

std::string exact_decimal(doc::Value number) {
  if (number.is(doc::Kind::Integer)) return std::to_string(number.as_integer());
  if (number.is(doc::Kind::Unsigned)) return std::to_string(number.as_unsigned());
  // No double has more than 767 significant digits.
  std::array<char, 800> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number.as_float(),
                                     std::chars_format::scientific, 766)
                           .ptr};
}

}  // namespace flowsim::schema
