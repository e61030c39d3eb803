#include "data/yaml/quirks.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "data/yaml/spans.hpp"

namespace flowsim::yaml {
namespace {

/// No UTF-8 text holds this byte, and no escape yields it.
constexpr char kHiddenQuestionMark = '\xF8';

/// Whether the `?` at `at` may be YAML's mark for an explicit key, which must not be hidden.
bool may_introduce_key(std::string_view text, std::size_t at) {
  const auto before = text.substr(0, at).find_last_not_of(" \t");
  if (before == std::string_view::npos || contains("\n[{,", text.substr(before, 1))) return true;
  const bool stands_alone = before + 1 < at && (at + 1 == text.size() || is_space(text[at + 1]));
  return stands_alone && contains("-?:", text.substr(before, 1));
}

/// yaml-cpp would fold a last line that is only indentation into a `>` scalar, as a space.
std::string_view without_trailing_indentation(std::string_view text) {
  const auto last = text.find_last_not_of(' ');
  if (last == std::string_view::npos || text[last] != '\n') return text;
  const std::size_t line = text.rfind('\n', text.find_last_not_of(" \n")) + 1;
  const std::size_t indentation = text.find_first_not_of(' ', line) - line;
  return text.size() - last - 1 <= indentation ? text.substr(0, last + 1) : text;
}

/// Whether `- &name |` starts at `dash`, or the same with a tag or with `>`.
bool starts_named_block_item(std::string_view text, std::size_t dash) {
  const auto before = text.substr(0, dash).find_last_not_of(' ');
  if (before != std::string_view::npos && text[before] != '\n' && text[before] != '-') return false;
  const auto start = text.find_first_not_of(' ', dash + 1);
  std::size_t at = start;
  for (int i = 0; i < 2 && at < text.size() && (text[at] == '&' || text[at] == '!'); ++i) {
    at = text.find_first_not_of(' ', end_of_name(text, at));
  }
  return at != start && at < text.size() && (text[at] == '|' || text[at] == '>');
}

std::ptrdiff_t count_trailing_line_ends(std::string_view text) {
  return std::count(text.begin() + (text.find_last_not_of(" \t\n") + 1), text.end(), '\n');
}

/// How many line ends a quoted or `>+` scalar should end with. yaml-cpp drops some.
std::ptrdiff_t line_ends_to_keep(const Node& scalar) {
  const std::string_view text = scalar.file->text();
  const std::string_view raw = text.substr(scalar.begin, scalar.end - scalar.begin);
  if (scalar.style == Style::Quoted)
    return count_trailing_line_ends(raw.substr(0, raw.size() - 1)) - 1;
  const std::string_view header = raw.substr(0, raw.find_first_of(" \t\n"));
  if (!header.starts_with('>') || !contains(header, "+") || raw == header) return 0;
  return count_trailing_line_ends(text.substr(0, text.find_first_not_of(" \t\n", scalar.end)));
}

}  // namespace

std::string disguise(std::string_view text) {
  std::string disguised{without_trailing_indentation(text)};
  // Inside brackets, yaml-cpp ends an unquoted string at any `?`, and URLs and patterns hold them.
  for (auto at = text.find('?'); at != std::string_view::npos; at = text.find('?', at + 1)) {
    if (!may_introduce_key(text, at)) disguised[at] = kHiddenQuestionMark;
  }
  // In `- &name |`, yaml-cpp takes the anchor for the start of a possible key, and so measures the
  // block's indentation from there. It expects no key after a tab, so the space becomes one.
  for (auto at = text.find("- "); at != std::string_view::npos; at = text.find("- ", at + 1)) {
    if (starts_named_block_item(text, at)) disguised[at + 1] = '\t';
  }
  return disguised;
}

std::string undisguise(std::string scalar) {
  if (!find_invalid_utf8(scalar)) return scalar;
  std::string restored;
  std::string_view rest = scalar;
  while (const auto stray = find_invalid_utf8(rest)) {
    restored.append(rest.substr(0, *stray));
    // The other strays are the escapes `\N` and `\_`, which yaml-cpp writes in Latin-1.
    const char byte = rest[*stray];
    append_utf8(restored, static_cast<unsigned char>(byte == kHiddenQuestionMark ? '?' : byte));
    rest.remove_prefix(*stray + 1);
  }
  return restored.append(rest);
}

void restore_white_space(Node& scalar) {
  const std::string_view text = scalar.file->text();
  std::string& content = scalar.text;
  // `disguise` may have put its tab into what was really the inside of a string.
  if (contains(content, "-\t")) {
    const MappedText mapped = mapped_text(scalar);
    for (auto at = content.find("-\t"); at != std::string::npos; at = content.find("-\t", at + 1)) {
      if (text.substr(mapped.locate(at).offset).starts_with("- ")) content[at + 1] = ' ';
    }
  }
  const auto dropped = line_ends_to_keep(scalar) - count_trailing_line_ends(content);
  if (dropped > 0) content.append(dropped, '\n');
}

std::optional<std::string> start_past_a_limit(std::string_view text) {
  constexpr std::size_t kFarTooDeep = 10'000;
  // Brackets inside strings are counted too. A wrong guess only costs the caller a wasted parse.
  std::string closers;
  std::size_t commas = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '[' || text[i] == '{') closers += text[i] == '[' ? ']' : '}';
    if (closers.ends_with(text[i])) closers.pop_back();
    if (text[i] == ',' && !closers.empty()) ++commas;
    if (closers.size() == kFarTooDeep || commas > kMaxYamlNodes)
      return std::string{text.substr(0, i + 1)}.append(closers.rbegin(), closers.rend());
  }
  return std::nullopt;
}

}  // namespace flowsim::yaml
