#include "engines/module/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"

namespace flowsim::module {
namespace {

constexpr auto kPythonKeywords = std::to_array<std::string_view>({
    "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
    "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
    "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
    "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield",
});

/// A byte that is not UTF-8 becomes a space, which no name keeps.
std::vector<utf8proc_int32_t> code_points_of(std::string_view text) {
  std::vector<utf8proc_int32_t> points;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &point);
    points.push_back(size > 0 ? point : ' ');
    text.remove_prefix(size > 0 ? size : 1);
  }
  return points;
}

bool is_alphabetic(utf8proc_int32_t point) {
  const utf8proc_category_t category = utf8proc_category(point);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         category == UTF8PROC_CATEGORY_NL;
}

/// Vowel signs count. A number such as `²` does not, since neither language takes it in a name.
bool is_alphanumeric(utf8proc_int32_t point) {
  const utf8proc_category_t category = utf8proc_category(point);
  return is_alphabetic(point) || category == UTF8PROC_CATEGORY_ND ||
         category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC;
}

std::string join_words(std::string_view name, bool starts_with_capital) {
  std::string joined;
  bool starts_word = starts_with_capital;
  for (const utf8proc_int32_t point : code_points_of(name)) {
    if (is_alphanumeric(point)) append_utf8(joined, starts_word ? utf8proc_toupper(point) : point);
    starts_word = !is_alphanumeric(point);
  }
  return joined;
}

std::string with_underscores(std::string_view name) {
  std::string replaced;
  for (const utf8proc_int32_t point : code_points_of(name)) {
    append_utf8(replaced, is_alphanumeric(point) ? point : '_');
  }
  return replaced;
}

}  // namespace

std::string pascal_case(std::string_view name) { return join_words(name, true); }

std::string typescript_method(std::string_view transform) { return join_words(transform, false); }

std::string python_method(std::string_view transform) {
  std::string spaced;
  char before = '_';
  for (const char c : with_underscores(transform)) {
    const bool follows_word = is_digit(before) || (before >= 'a' && before <= 'z');
    if (follows_word && c >= 'A' && c <= 'Z') spaced += '_';
    spaced += c;
    before = c;
  }
  std::vector<std::string_view> words = split(spaced, '_');
  std::erase(words, "");
  return to_lower(join(words, "_"));
}

std::string python_identifier(std::string_view name) {
  std::string identifier = with_underscores(name);
  if (is_python_keyword(identifier)) identifier += '_';
  if (!identifier.starts_with('_') && !starts_with_letter(identifier)) identifier.insert(0, "_");
  return identifier;
}

std::string python_field(std::string_view property) {
  std::string field = python_identifier(property);
  // To pydantic, a leading underscore means private.
  if (field.starts_with('_')) field.insert(0, "m");
  return field;
}

std::string python_package(std::string_view collection) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(collection, '/')) {
    parts.push_back(python_identifier(part));
  }
  return join(parts, ".");
}

bool is_python_keyword(std::string_view name) {
  return std::ranges::count(kPythonKeywords, name) > 0;
}

bool starts_with_letter(std::string_view name) {
  return !name.empty() && is_alphabetic(code_points_of(name).front());
}

std::string claim_name(std::string wanted, std::set<std::string>& taken) {
  while (!taken.insert(wanted).second) wanted += '_';
  return wanted;
}

}  // namespace flowsim::module
