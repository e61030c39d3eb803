#include "data/yaml/spans.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace flowsim::yaml {
namespace {

std::size_t end_of_line(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

/// Whether only blanks lie between `at` and something after which a value can start.
bool starts_a_value(std::string_view text, std::size_t at) {
  const auto before = at == 0 ? std::string_view::npos : text.find_last_not_of(" \t", at - 1);
  return before == std::string_view::npos || contains("\n:-[{,", text.substr(before, 1));
}

/// Whether only blanks lie between `at` and something that can follow a value.
bool ends_a_value(std::string_view text, std::size_t at) {
  const auto next = text.find_first_not_of(" \t", at);
  return next == std::string_view::npos || contains("\n#]},", text.substr(next, 1));
}

}  // namespace

std::size_t skip_blanks(std::string_view text, std::size_t at) {
  while (at < text.size() && (is_space(text[at]) || text[at] == '#')) {
    at = text[at] == '#' ? end_of_line(text, at) : at + 1;
  }
  return at;
}

std::size_t skip_properties(std::string_view text, std::size_t at) {
  while (at < text.size() && (text[at] == '&' || text[at] == '!')) {
    at = skip_blanks(text, end_of_name(text, at));
  }
  return at;
}

std::size_t end_of_name(std::string_view text, std::size_t at) {
  return std::min(text.find_first_of(" \t\n,[]{}", at), text.size());
}

std::optional<std::size_t> end_of_quoted(std::string_view text, std::size_t at) {
  const char quote = text[at];
  for (++at; at < text.size(); ++at) {
    const bool is_escape = quote == '"' ? text[at] == '\\' : text.substr(at).starts_with("''");
    if (is_escape) {
      ++at;
    } else if (text[at] == quote) {
      return at + 1;
    }
  }
  return std::nullopt;
}

std::size_t end_of_unescaped(std::string_view text, std::size_t at, std::string_view content) {
  // Folding and indentation change only white space, so it is enough to count everything else.
  for (const char c : content) {
    if (is_space(c)) continue;
    while (at < text.size() && is_space(text[at])) ++at;
    ++at;
  }
  return std::min(at, text.size());
}

std::optional<std::size_t> find_unclosed_quote(std::string_view text, std::size_t from,
                                               std::size_t to) {
  for (std::size_t at = from; at < std::min(to, text.size()); ++at) {
    if (text[at] == '#' && (at == 0 || is_space(text[at - 1]))) at = end_of_line(text, at);
    if (at == text.size() || (text[at] != '"' && text[at] != '\'') || !starts_a_value(text, at)) {
      continue;
    }
    // A string that runs over lines into the middle of some text was closed by the wrong quote.
    const auto end = end_of_quoted(text, at);
    if (!end || (contains(text.substr(at, *end - at), "\n") && !ends_a_value(text, *end)))
      return at;
    at = *end - 1;
  }
  return std::nullopt;
}

}  // namespace flowsim::yaml
