#include "data/schema/types.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"

namespace flowsim::schema {
namespace {

constexpr std::array<std::pair<std::string_view, Types>, 8> kTypeNames{{
    {"array", Types::kArray},
    {"boolean", Types::kBoolean},
    {"fractional", Types::kFractional},
    {"integer", Types::kInteger},
    {"null", Types::kNull},
    {"number", Types::kNumber},
    {"object", Types::kObject},
    {"string", Types::kString},
}};

}  // namespace

Types Types::of_float(double value) { return std::trunc(value) == value ? kInteger : kFractional; }

std::optional<Types> Types::named(std::string_view name) {
  for (const auto& [candidate, types] : kTypeNames) {
    if (candidate == name) return types;
  }
  return std::nullopt;
}

std::vector<std::string_view> Types::names() const {
  std::vector<std::string_view> names;
  for (const auto& [name, types] : kTypeNames) {
    // Of `integer`, `fractional` and `number`, name only the one that matches exactly.
    const Types family = types.overlaps(kNumber) ? kNumber : types;
    if ((*this & family) == types) names.push_back(name);
  }
  return names;
}

std::string Types::describe() const {
  if (empty()) return "no type";
  if (*this == kAny) return "any type";
  std::vector<std::string_view> words = (*this - kNull).names();
  if (overlaps(kNull)) words.emplace_back("null");
  const std::string last{words.back()};
  words.pop_back();
  return words.empty() ? last : join(words, ", ") + " or " + last;
}

}  // namespace flowsim::schema
