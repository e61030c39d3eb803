#include "catalog/collection/names.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace flowsim::collection {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_token_character(utf8proc_int32_t c) {
  const utf8proc_category_t category = utf8proc_category(c);
  return c == '_' || c == '.' || c == '-' ||
         (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         (category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO);
}

bool is_token(std::string_view text) {
  if (text.empty()) return false;
  while (!text.empty()) {
    utf8proc_int32_t c = 0;
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &c);
    if (length < 0 || !is_token_character(c)) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string map_unicode(const std::string& text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &mapped,
                                   static_cast<utf8proc_option_t>(options));
  std::string result = length < 0 ? text : std::string(mapped, mapped + length);
  std::free(mapped);
  return result;
}

/// The form in which Flow compares names: decomposed, case-folded, and then in Unicode's NFKC.
std::string fold(const std::string& name) {
  const std::string cased = map_unicode(map_unicode(name, UTF8PROC_DECOMPOSE), UTF8PROC_CASEFOLD);
  return map_unicode(cased, UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
}

}  // namespace

void check_name(const spec::Name& name, NameForm form, std::string_view what,
                Diagnostics& diagnostics) {
  if (!name.where) return;
  const auto tokens = split(name.value, '/');
  const bool is_path = form == NameForm::Path;
  if ((is_path || tokens.size() == 1) && std::all_of(tokens.begin(), tokens.end(), is_token))
    return;
  diagnostics.add(
      error("bad-name", name.where, fmt::format("`{}` cannot name a {}", name.value, what))
          .with_hint(fmt::format("use letters, digits, `_`, `.` and `-`{}",
                                 is_path ? ", with single slashes between the parts" : "")));
}

void Namespace::add(const spec::Name& name, Diagnostics& diagnostics) {
  if (!name.where) return;
  const auto [slot, is_new] = by_folded_name_.emplace(fold(name.value), name);
  if (is_new) return;
  const spec::Name& first = slot->second;
  const bool same = first.value == name.value;
  diagnostics.add(
      error("name-collision", name.where,
            same ? fmt::format("`{}` is defined twice", name.value)
                 : fmt::format("`{}` collides with `{}`: Flow ignores case when it compares names",
                               name.value, first.value))
          .with_detail("the other is at " + first.where.file_and_line())
          .with_hint("rename or remove one of them"));
}

std::optional<std::string> likely_name(std::string_view name,
                                       std::span<const std::string> candidates, std::size_t edits) {
  const std::string ending = "/" + std::string{name};
  for (const std::string& candidate : candidates) {
    if (candidate.ends_with(ending)) return candidate;
  }
  return nearest(name, candidates, edits);
}

}  // namespace flowsim::collection
