#include "data/doc/order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace flowsim::doc {
namespace {

/// Holds both an Integer and an Unsigned.
__extension__ using Wide = __int128;

template <typename T>
int order_of(T a, T b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

/// Where a value's kind comes in the order. Absent is first, and the three kinds of number tie.
int rank(Value value) {
  constexpr std::array kRanks{1, 2, 3, 3, 3, 4, 5, 6};
  return value ? kRanks[static_cast<std::size_t>(value.kind())] : 0;
}

Wide widen(Value whole) {
  return whole.kind() == Kind::Integer ? Wide{whole.as_integer()} : Wide{whole.as_unsigned()};
}

/// Without rounding the whole number, which a double may not be able to hold.
int compare_to_real(Wide whole, double real) {
  // Beyond 2^65 it is past every whole number that we hold, and might not fit in `Wide`.
  if (std::abs(real) >= 0x1p65) return real > 0 ? -1 : 1;
  const double floor = std::floor(real);
  const int by_floor = order_of(whole, static_cast<Wide>(floor));
  return by_floor != 0 ? by_floor : order_of(floor, real);
}

int compare_numbers(Value a, Value b) {
  const bool a_is_real = a.kind() == Kind::Float;
  const bool b_is_real = b.kind() == Kind::Float;
  if (a_is_real && b_is_real) return order_of(a.as_float(), b.as_float());
  if (a_is_real) return -compare_to_real(widen(b), a.as_float());
  return b_is_real ? compare_to_real(widen(a), b.as_float()) : order_of(widen(a), widen(b));
}

bool is_negative_zero(Value number) {
  return number.is(Kind::Float) && number.as_float() == 0 && std::signbit(number.as_float());
}

/// Whether -0.0 equals zero, or is below it.
enum class Zeros { Equal, Signed };

int compare_any_kinds(Value a, Value b, Zeros zeros);

[[gnu::always_inline]] inline int compare_values(Value a, Value b, Zeros zeros) {
  // Nearly all keys are strings or integers, so those come before the general case.
  if (a.is_string() && b.is_string()) return compare_names(a.as_string(), b.as_string());
  if (a.is(Kind::Integer) && b.is(Kind::Integer)) return order_of(a.as_integer(), b.as_integer());
  return compare_any_kinds(a, b, zeros);
}

int compare_arrays(Value a, Value b, Zeros zeros) {
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (const int order = compare_values(a.item(i), b.item(i), zeros); order != 0) return order;
  }
  return order_of(a.size(), b.size());
}

int compare_objects(Value a, Value b, Zeros zeros) {
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    const Member left = a.member(i);
    const Member right = b.member(i);
    if (const int order = compare_names(left.name, right.name); order != 0) return order;
    if (const int order = compare_values(left.value, right.value, zeros); order != 0) return order;
  }
  return order_of(a.size(), b.size());
}

[[gnu::noinline]] int compare_any_kinds(Value a, Value b, Zeros zeros) {
  if (rank(a) != rank(b) || !a) return rank(a) - rank(b);
  switch (a.kind()) {
    case Kind::Null: return 0;
    case Kind::Boolean: return order_of(a.as_boolean(), b.as_boolean());
    case Kind::Integer:
    case Kind::Unsigned:
    case Kind::Float: {
      const int order = compare_numbers(a, b);
      if (order != 0 || zeros == Zeros::Equal) return order;
      return order_of(is_negative_zero(b), is_negative_zero(a));
    }
    case Kind::Array: return compare_arrays(a, b, zeros);
    case Kind::String: return compare_names(a.as_string(), b.as_string());
    case Kind::Object: break;
  }
  return compare_objects(a, b, zeros);
}

/// Several times as quick as `std::hash`, which goes over a double's bytes.
std::size_t hash_number(double number) {
  const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);  // Adding makes -0.0 into 0.0.
  const std::uint64_t spread = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
  return spread ^ spread >> 32;
}

}  // namespace

int compare(Value a, Value b) { return compare_values(a, b, Zeros::Equal); }

int compare_totally(Value a, Value b) { return compare_values(a, b, Zeros::Signed); }

std::uint64_t order_prefix(Value value) {
  constexpr std::uint64_t kNumbers = std::uint64_t{1} << 62;
  constexpr std::uint64_t kStrings = std::uint64_t{3} << 62;
  constexpr std::uint64_t kContainers = ~std::uint64_t{0};
  constexpr std::uint64_t kSignBit = std::uint64_t{1} << 63;
  if (value.is_number()) {
    // Adding zero makes -0.0 the zero that it equals.
    const auto bits = std::bit_cast<std::uint64_t>(value.to_double() + 0.0);
    // A double's bits order as it does once negatives are inverted and the rest put above them.
    const std::uint64_t ordered = (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
    return kNumbers | (ordered >> 2);
  }
  if (!value.is_string()) return value.is_array() || value.is_object() ? kContainers : 0;
  const std::string_view text = value.as_string();
  std::uint64_t bytes = 0;
  for (std::size_t i = 0; i < sizeof bytes; ++i) {
    bytes = bytes << 8 | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
  }
  return kStrings | (bytes >> 2);
}

std::size_t hash(Value value) {
  const std::hash<std::string_view> hash_text;
  if (value.is_string()) return hash_text(value.as_string());
  if (value.is(Kind::Float)) return hash_number(value.as_float());
  if (value.is_number()) {
    // A whole number hashes as the double that equals it, so that 1 and 1.0 agree.
    const double rounded = value.to_double();
    if (std::abs(rounded) < 0x1p53) return hash_number(rounded);
    // Hundreds of neighbouring 64-bit ids round to one double; what is lost tells them apart.
    const Wide lost = widen(value) - static_cast<Wide>(rounded);
    return hash_number(rounded) + static_cast<std::size_t>(lost);
  }
  // The parts are mixed in as FNV mixes bytes.
  auto mixed = static_cast<std::size_t>(rank(value));
  const auto mix = [&](std::size_t part) { mixed = (mixed ^ part) * 0x100000001B3; };
  if (value.is(Kind::Boolean)) mix(value.as_boolean() ? 8 : 16);
  if (value.is_array()) {
    for (const Value item : value.items()) mix(hash(item));
  }
  if (value.is_object()) {
    for (const auto [name, member] : value.members()) mix(hash_text(name) + hash(member));
  }
  return mixed;
}

}  // namespace flowsim::doc
