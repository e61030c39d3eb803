#include "engines/module/statefulness.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace flowsim::module {
namespace {

constexpr auto kSignsOfState = std::to_array<std::string_view>(
    {"this.", "this[", "self.", "Derivation.", "global", "startCommit", "start_commit", "flush"});

/// Whether a line declares, outside any method, something that a read could change.
bool declares_variable(std::string_view line) {
  if (line.starts_with("export ")) line.remove_prefix(std::string_view{"export "}.size());
  if (line.starts_with("let ") || line.starts_with("var ")) return true;
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos || is_space(line.front())) return false;
  for (const std::string_view start : {"#", "//", "type ", "def ", "function "}) {
    if (line.starts_with(start)) return false;
  }
  // A number or a string stays as it is, unless Python says `global`.
  const std::string_view value = trim(line.substr(equals + 1));
  return value.empty() ||
         !(is_digit(value.front()) || value.front() == '"' || value.front() == '\'');
}

}  // namespace

bool seems_to_keep_state(std::string_view source) {
  return std::ranges::any_of(kSignsOfState,
                             [&](std::string_view sign) { return contains(source, sign); }) ||
         std::ranges::any_of(split(source, '\n'), declares_variable);
}

}  // namespace flowsim::module
