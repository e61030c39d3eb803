#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "data/doc/value.hpp"

namespace flowsim::schema {

/// A decimal number of any size, as a view of the text that spells it.
class Decimal {
 public:
  /// A sign, digits with perhaps a point, and perhaps an exponent. `text` must outlive the result.
  static std::optional<Decimal> parse(std::string_view text);

  bool is_integer() const { return is_zero() || lowest_ >= 0; }
  /// -1, 0 or 1.
  int compare(const Decimal& other) const;
  /// The exact sum, spelt as Flow spells it. Empty if it would take over 100,000 digits.
  std::optional<std::string> plus(const Decimal& other) const;

 private:
  bool is_zero() const { return digits_.empty(); }
  int sign() const;
  /// The digit that counts 10 to the `power`.
  int digit(std::int64_t power) const;
  int compare_size(const Decimal& other) const;

  bool negative_ = false;
  /// From the first digit that is not zero to the last, with the point if it falls between them.
  std::string_view digits_;
  std::size_t point_ = std::string_view::npos;
  /// The powers of the first and last digits that are not zero.
  std::int64_t highest_ = 0;
  std::int64_t lowest_ = 0;
};

/// A number's exact value as decimal text.
std::string exact_decimal(doc::Value number);

}  // namespace flowsim::schema
