#include "engines/stream/lower/layout.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::stream::lower {
namespace {

constexpr std::size_t kPageWidth = 96;
/// Leaves room for the keyword and the indentation before a list.
constexpr std::size_t kLongestInlineList = 72;
constexpr std::size_t kLongestName = 32;

std::string_view value_of_blank(std::string_view name, Blanks blanks) {
  const auto* found = std::find_if(blanks.begin(), blanks.end(),
                                   [&](const auto& blank) { return blank.first == name; });
  ASSERT(found != blanks.end());
  return found->second;
}

std::string fill_line(std::string_view line, Blanks blanks) {
  std::string filled;
  for (std::size_t open = line.find("${"); open != std::string_view::npos; open = line.find("${")) {
    const std::size_t close = line.find('}', open);
    ASSERT(close != std::string_view::npos);
    filled += line.substr(0, open);
    const std::string indent(display_width(filled.substr(filled.rfind('\n') + 1)), ' ');
    const std::string_view value = value_of_blank(line.substr(open + 2, close - open - 2), blanks);
    for (std::size_t i = 0; i < value.size(); ++i) {
      if (i > 0 && value[i - 1] == '\n' && value[i] != '\n') filled += indent;
      filled += value[i];
    }
    line.remove_prefix(close + 1);
  }
  return filled.append(line);
}

/// Letters, digits and single underscores, from a letter on.
std::string as_identifier(std::string_view wish) {
  std::string name;
  for (const char c : wish.substr(0, kLongestName)) {
    if (is_letter(c) || (is_digit(c) && !name.empty())) {
      name += c;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  if (name.empty()) return "item";
  const bool is_sqlites = sqlite3_keyword_check(name.data(), static_cast<int>(name.size())) != 0 ||
                          to_lower(name).starts_with("sqlite");
  return is_sqlites ? "the_" + name : name;
}

}  // namespace

std::string fill(std::string_view pattern, Blanks blanks) {
  if (pattern.starts_with('\n')) pattern.remove_prefix(1);
  std::vector<std::string> lines;
  for (const std::string_view line : split(pattern, '\n')) {
    std::string filled = fill_line(line, blanks);
    if (line.empty() || !trim(filled).empty()) lines.push_back(std::move(filled));
  }
  return join(lines, "\n");
}

std::string comma_list(const std::vector<std::string>& items) {
  const std::string line = join(items, ", ");
  return line.size() <= kLongestInlineList && !contains(line, "\n") ? line : join(items, ",\n");
}

std::string where_all(std::initializer_list<std::string_view> conditions) {
  std::vector<std::string> lines;
  for (const std::string_view condition : conditions) {
    if (condition.empty()) continue;
    lines.push_back(fill(lines.empty() ? "WHERE ${it}" : "  AND ${it}", {{"it", condition}}));
  }
  return join(lines, "\n");
}

std::string paragraphs(std::initializer_list<std::string_view> texts) {
  std::vector<std::string_view> kept{texts};
  std::erase(kept, "");
  return join(kept, "\n\n");
}

std::string comment(std::string_view marker, std::string_view sentences) {
  std::vector<std::string> lines{std::string{marker}};
  for (const std::string_view word : split(sentences, ' ')) {
    if (lines.back() != marker && lines.back().size() + word.size() >= kPageWidth)
      lines.emplace_back(marker);
    lines.back().append(" ").append(word);
  }
  return join(lines, "\n");
}

std::string text_literal(std::string_view text) {
  const auto is_control = [](char c) { return static_cast<unsigned char>(c) < 0x20; };
  std::vector<std::string> parts;
  while (!text.empty()) {
    const auto plain =
        static_cast<std::size_t>(std::find_if(text.begin(), text.end(), is_control) - text.begin());
    parts.push_back(plain > 0 ? sql::quote_string(text.substr(0, plain))
                              : fmt::format("char({})", static_cast<int>(text.front())));
    text.remove_prefix(std::max<std::size_t>(plain, 1));
  }
  if (parts.empty()) return "''";
  return parts.size() == 1 ? parts.front() : "(" + join(parts, " || ") + ")";
}

std::string spell_duration(Duration length) {
  using std::chrono::days, std::chrono::hours, std::chrono::minutes, std::chrono::seconds;
  constexpr std::array<std::pair<Duration, std::string_view>, 6> kUnits{{{days{1}, "d"},
                                                                         {hours{1}, "h"},
                                                                         {minutes{1}, "m"},
                                                                         {seconds{1}, "s"},
                                                                         {Duration{1000}, "ms"},
                                                                         {Duration{1}, "us"}}};
  std::string spelt;
  for (const auto& [unit, suffix] : kUnits) {
    if (length >= unit) spelt += fmt::format("{}{}", length / unit, suffix);
    length %= unit;
  }
  return spelt.empty() ? "0s" : spelt;
}

// The names that the translation uses for itself, and those that SQLite gives a meaning without
// counting them as keywords.
Names::Names()
    : taken_{"grp",        "part",      "start",    "stop",  "row_time",
             "watermark",  "last_stop", "excluded", "place", "window_start",
             "window_end", "true",      "false",    "rowid", "oid"} {}

std::string Names::claim(std::string_view wish) {
  const std::string stem = as_identifier(wish);
  for (int attempt = 1;; ++attempt) {
    std::string name = attempt == 1 ? stem : fmt::format("{}_{}", stem, attempt);
    std::vector<std::string> family;
    for (const std::string_view suffix : {std::string_view{}, kSum, kCount, kMicros})
      family.push_back(to_lower(name).append(suffix));
    const auto is_taken = [this](const std::string& member) { return taken_.contains(member); };
    if (std::any_of(family.begin(), family.end(), is_taken)) continue;
    taken_.insert(family.begin(), family.end());
    return name;
  }
}

}  // namespace flowsim::stream::lower
