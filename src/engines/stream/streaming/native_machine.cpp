// What each term gives, wherever SQLite's answer is beyond doubt.

#include <algorithm>
#include <array>
#include <cmath>

#include "base/assert.hpp"
#include "engines/stream/streaming/native.hpp"

namespace flowsim::stream::native {

/// A value as SQLite would hold it.
struct Scalar {
  /// Unsure is the result of giving up, and of anything computed from that.
  enum class Type : std::uint8_t { Unsure, Null, Integer, Real, Text };

  static Scalar unsure() { return {}; }
  static Scalar null() { return {Type::Null}; }
  static Scalar of(std::int64_t number) { return {.type = Type::Integer, .integer = number}; }
  static Scalar of(bool truth) { return of(std::int64_t{truth ? 1 : 0}); }
  static Scalar of(std::string_view text) { return {.type = Type::Text, .text = text}; }
  static Scalar of(double number) {
    return std::isfinite(number) ? Scalar{.type = Type::Real, .real = number} : unsure();
  }

  bool is(Type wanted) const { return type == wanted; }
  bool is_number() const { return is(Type::Integer) || is(Type::Real); }
  double to_double() const { return is(Type::Real) ? real : static_cast<double>(integer); }

  Type type = Type::Unsure;
  std::int64_t integer = 0;
  double real = 0;
  std::string_view text;
};

namespace {

using Type = Scalar::Type;
using Doing = Term::Does;

/// Text that is built here does not count against --max-memory, so longer text is SQLite's.
constexpr std::size_t kLongestBuiltText = 4096;

[[gnu::always_inline]] inline Scalar scalar_of(doc::Value value) {
  switch (value.kind()) {
    case doc::Kind::Null: return Scalar::null();
    case doc::Kind::Boolean: return Scalar::of(value.as_boolean());
    case doc::Kind::Integer: return Scalar::of(value.as_integer());
    case doc::Kind::Float: return Scalar::of(value.as_float());
    case doc::Kind::String: return Scalar::of(value.as_string());
    default: return Scalar::unsure();
  }
}

enum class Truth { Unsure, Null, False, True };

Truth truth_of(const Scalar& value) {
  if (value.is_number()) return value.to_double() != 0 ? Truth::True : Truth::False;
  return value.is(Type::Null) ? Truth::Null : Truth::Unsure;
}

/// AND, for which False is `decisive`, or OR, for which True is.
Scalar connect(Truth a, Truth b, Truth decisive) {
  if (a == Truth::Unsure || b == Truth::Unsure) return Scalar::unsure();
  if (a == decisive || b == decisive) return Scalar::of(decisive == Truth::True);
  if (a == Truth::Null || b == Truth::Null) return Scalar::null();
  return Scalar::of(decisive != Truth::True);
}

template <typename T>
Scalar compare_as(Doing does, T a, T b) {
  if (does == Doing::Equal) return Scalar::of(a == b);
  return Scalar::of(does == Doing::Less ? a < b : b < a);
}

Scalar compare_scalars(Doing does, const Scalar& a, const Scalar& b) {
  if (a.is(Type::Text) && b.is(Type::Text)) return compare_as(does, a.text, b.text);
  if (a.is(Type::Integer) && b.is(Type::Integer)) return compare_as(does, a.integer, b.integer);
  const auto is_exact = [](const Scalar& one) {
    return one.is(Type::Real) || (one.is(Type::Integer) && std::abs(one.to_double()) < 0x1p53);
  };
  if (!is_exact(a) || !is_exact(b)) return Scalar::unsure();
  return compare_as(does, a.to_double(), b.to_double());
}

Scalar calculate_whole(Doing does, std::int64_t a, std::int64_t b) {
  if (does == Doing::Remainder) return b > 0 ? Scalar::of(a % b) : Scalar::unsure();
  std::int64_t result = 0;
  const bool overflows = (does == Doing::Add && __builtin_add_overflow(a, b, &result)) ||
                         (does == Doing::Subtract && __builtin_sub_overflow(a, b, &result)) ||
                         (does == Doing::Multiply && __builtin_mul_overflow(a, b, &result));
  return overflows ? Scalar::unsure() : Scalar::of(result);
}

Scalar calculate(Doing does, const Scalar& a, const Scalar& b) {
  if (!a.is_number() || !b.is_number()) return Scalar::unsure();
  // In stream SQL, `/` divides exactly, even between integers.
  if (a.is(Type::Integer) && b.is(Type::Integer) && does != Doing::Divide)
    return calculate_whole(does, a.integer, b.integer);
  const double left = a.to_double();
  const double right = b.to_double();
  switch (does) {
    case Doing::Add: return Scalar::of(left + right);
    case Doing::Subtract: return Scalar::of(left - right);
    case Doing::Multiply: return Scalar::of(left * right);
    case Doing::Divide: return right != 0 ? Scalar::of(left / right) : Scalar::null();
    default: return Scalar::unsure();
  }
}

Scalar negate(const Scalar& number) {
  // SQLite gives a literal zero a sign, and any other zero none.
  if (number.is(Type::Real) && number.real == 0) return Scalar::unsure();
  return calculate(Doing::Subtract, Scalar::of(std::int64_t{0}), number);
}

/// Each of its bytes is then a character, and none ends it early.
bool is_plain_ascii(const Scalar& value) {
  return value.is(Type::Text) && std::ranges::all_of(value.text, [](char c) {
           return c != '\0' && static_cast<unsigned char>(c) < 0x80;
         });
}

/// `bounds` are the start, which counts from 1 or back from -1, and perhaps the length.
Scalar piece_of(std::string_view text, std::span<const Scalar> bounds) {
  for (const Scalar& bound : bounds) {
    // Older versions of SQLite cut these to 32 bits.
    if (!bound.is(Type::Integer) || bound.integer != static_cast<std::int32_t>(bound.integer))
      return Scalar::unsure();
  }
  const auto size = static_cast<std::int64_t>(text.size());
  const std::int64_t start = bounds.front().integer;
  const std::int64_t skipped = start < 0 ? size + start : start - 1;
  const std::int64_t length = bounds.size() > 1 ? bounds[1].integer : size;
  if (skipped < 0 || length < 0) return Scalar::unsure();
  return Scalar::of(text.substr(std::min(skipped, size), length));
}

}  // namespace

bool Machine::run(const Term& term, std::span<const doc::Value> inputs, ValueType type,
                  doc::Builder& out) {
  inputs_ = inputs;
  texts_used_ = 0;
  const Scalar result = compute(term);
  switch (result.type) {
    case Type::Unsure: return false;
    case Type::Null: out.null(); break;
    case Type::Real: out.real(result.real); break;
    case Type::Integer:
      if (type == ValueType::Boolean) {
        out.boolean(result.integer != 0);
      } else {
        out.integer(result.integer);
      }
      break;
    case Type::Text:
      // It may spell an array or an object, and would then become one.
      if (result.text.starts_with('[') || result.text.starts_with('{')) return false;
      out.string(result.text);
  }
  return true;
}

// Most terms are leaves, which are not worth a call.
[[gnu::always_inline]] inline Scalar Machine::compute(const Term& term) {
  if (term.does == Doing::Input) return scalar_of(inputs_[term.input]);
  if (term.does == Doing::Constant) return scalar_of(term.constant.root());
  return term.does >= Doing::Equal ? compute_from_values(term) : compute_logic(term);
}

Scalar Machine::compute_logic(const Term& term) {
  if (term.does == Doing::Case) return choose(term);
  if (term.does == Doing::Coalesce) return first_not_null(term);
  const Scalar first = compute(term.operands.front());
  if (term.does == Doing::IsNull)
    return first.is(Type::Unsure) ? first : Scalar::of(first.is(Type::Null));
  const Truth truth = truth_of(first);
  if (truth == Truth::Unsure) return Scalar::unsure();
  if (term.does == Doing::IsTrue) return Scalar::of(truth == Truth::True);
  if (term.does == Doing::Not)
    return truth == Truth::Null ? first : Scalar::of(truth == Truth::False);
  // Both sides are computed, since SQLite might warn of either.
  return connect(truth, truth_of(compute(term.operands.back())),
                 term.does == Doing::And ? Truth::False : Truth::True);
}

Scalar Machine::choose(const Term& choice) {
  for (std::size_t i = 0; i + 1 < choice.operands.size(); i += 2) {
    const Truth truth = truth_of(compute(choice.operands[i]));
    if (truth == Truth::Unsure) return Scalar::unsure();
    if (truth == Truth::True) return compute(choice.operands[i + 1]);
  }
  return compute(choice.operands.back());
}

Scalar Machine::first_not_null(const Term& list) {
  for (const Term& operand : list.operands) {
    const Scalar value = compute(operand);
    if (!value.is(Type::Null)) return value;
  }
  return Scalar::null();
}

Scalar Machine::compute_from_values(const Term& term) {
  std::array<Scalar, 3> values;
  ASSERT(!term.operands.empty() && term.operands.size() <= values.size());
  std::size_t count = 0;
  bool has_null = false;
  for (const Term& operand : term.operands) {
    const Scalar& value = values[count++] = compute(operand);
    if (value.is(Type::Unsure)) return value;
    has_null = has_null || value.is(Type::Null);
  }
  // SQLite warns of a remainder's fraction even if the other operand is NULL.
  if (has_null) return term.does == Doing::Remainder ? Scalar::unsure() : Scalar::null();
  switch (term.does) {
    case Doing::Equal:
    case Doing::Less:
    case Doing::Greater: return compare_scalars(term.does, values[0], values[1]);
    case Doing::Negate: return negate(values[0]);
    case Doing::Add:
    case Doing::Subtract:
    case Doing::Multiply:
    case Doing::Divide:
    case Doing::Remainder: return calculate(term.does, values[0], values[1]);
    default: return compute_text(term.does, std::span{values}.first(count));
  }
}

Scalar Machine::compute_text(Doing does, std::span<const Scalar> operands) {
  const std::string_view text = operands.front().text;
  if (does == Doing::Concatenate) {
    const Scalar& second = operands.back();
    if (!operands.front().is(Type::Text) || !second.is(Type::Text) ||
        text.size() + second.text.size() > kLongestBuiltText)
      return Scalar::unsure();
    return Scalar::of(std::string_view{new_text().append(text).append(second.text)});
  }
  if (text.size() > kLongestBuiltText || !is_plain_ascii(operands.front())) return Scalar::unsure();
  if (does == Doing::Substring) return piece_of(text, operands.subspan(1));
  if (does == Doing::Length) {
    // The length of what spells an array earns a warning.
    return text.starts_with('[') ? Scalar::unsure()
                                 : Scalar::of(static_cast<std::int64_t>(text.size()));
  }
  ASSERT(does == Doing::Lower || does == Doing::Upper);
  const char from = does == Doing::Lower ? 'A' : 'a';
  std::string& changed = new_text().assign(text);
  for (char& c : changed) {
    if (c >= from && c < from + 26) c ^= 'a' - 'A';
  }
  return Scalar::of(std::string_view{changed});
}

std::string& Machine::new_text() {
  if (texts_used_ == texts_.size()) texts_.emplace_back();
  std::string& text = texts_[texts_used_++];
  text.clear();
  return text;
}

}  // namespace flowsim::stream::native
