#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/value.hpp"

namespace flowsim::schema {

/// A set of JSON Schema types. A number is an integer or fractional by value, so 1.0 is an integer.
class Types {
 public:
  static const Types kNone, kNull, kBoolean, kInteger, kFractional, kNumber, kString, kArray,
      kObject, kAny;

  constexpr Types() = default;
  /// The one type of a value that is not absent.
  static Types of(doc::Value value);
  /// What a name means under the keyword `type`.
  static std::optional<Types> named(std::string_view name);

  constexpr Types operator|(Types other) const { return Types(bits_ | other.bits_); }
  constexpr Types operator&(Types other) const { return Types(bits_ & other.bits_); }
  constexpr Types operator-(Types other) const { return Types(bits_ & ~other.bits_); }
  constexpr bool operator==(const Types&) const = default;
  constexpr bool overlaps(Types other) const { return (bits_ & other.bits_) != 0; }
  constexpr bool empty() const { return bits_ == 0; }

  /// As the keyword `type` would list them, sorted.
  std::vector<std::string_view> names() const;
  /// "integer or string", "any type", "no type".
  std::string describe() const;

 private:
  constexpr explicit Types(std::uint32_t bits) : bits_{bits} {}
  static Types of_float(double value);

  std::uint32_t bits_ = 0;
};

inline constexpr Types Types::kNone{0};
inline constexpr Types Types::kNull{1};
inline constexpr Types Types::kBoolean{2};
inline constexpr Types Types::kInteger{4};
inline constexpr Types Types::kFractional{8};
inline constexpr Types Types::kNumber{4 | 8};
inline constexpr Types Types::kString{16};
inline constexpr Types Types::kArray{32};
inline constexpr Types Types::kObject{64};
inline constexpr Types Types::kAny{127};

inline Types Types::of(doc::Value value) {
  // In the order of doc::Kind.
  static constexpr std::array kByKind{kNull,       kBoolean, kInteger, kInteger,
                                      kFractional, kString,  kArray,   kObject};
  if (value.kind() == doc::Kind::Float) return of_float(value.as_float());
  return kByKind[static_cast<std::size_t>(value.kind())];
}

}  // namespace flowsim::schema
