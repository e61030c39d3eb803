#include "engines/stream/lower/comments.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "engines/stream/lower/layout.hpp"

namespace flowsim::stream::lower {
namespace {

/// Nothing in `query` can end the comment, or be a character that YAML forbids.
std::string quoted_query(std::string_view query) {
  std::string shown = printable(query);
  for (const char32_t forbidden : {U'\u2028', U'\u2029', U'\uFEFF', U'\uFFFE', U'\uFFFF'}) {
    std::string bytes;
    append_utf8(bytes, forbidden);
    shown = replace_all(shown, bytes, fmt::format("\\u{:04x}", std::uint32_t{forbidden}));
  }
  std::vector<std::string> lines;
  for (const std::string_view line : split(shown, '\n'))
    lines.push_back(line.empty() ? "#" : fmt::format("#     {}", line));
  return join(lines, "\n");
}

std::vector<std::string> closing_terms(const Outline& outline) {
  const std::string size = spell_duration(outline.placement.size());
  const std::string wait = spell_duration(outline.wait);
  const std::string delay = spell_duration(outline.delay);
  return {
      comment("#",
              "Each window is published once, when it closes. A row that comes after that is "
              "dropped, and nothing reports it. On any number of shards, the documents equal "
              "the query's rows provided that:"),
      fmt::format("#  1. the query drops no row as late, and\n"
                  "#  2. whenever a row is published {} or more after another of its group,\n"
                  "#     its time is more than {} later.",
                  wait, size),
      comment("#", fmt::format("Both hold if the lag from a row's time to its publication "
                               "varies by no more than the query's delay ({}), and also when "
                               "such rows are loaded faster than they happened. A capture that "
                               "stalls for longer than {} can break the second, and windows "
                               "then close short.",
                               delay, spell_duration(outline.wait - outline.placement.size())))};
}

std::vector<std::string> totals_terms() {
  return {comment("#",
                  "Each row publishes its share of each window that holds it, and the schema's "
                  "reductions add the shares up. Every row counts, however late it comes. On any "
                  "number of shards, the fully reduced documents equal the query's rows provided "
                  "that the query drops no row as late. A null is left out.")};
}

}  // namespace

std::string catalog_heading(const Outline& outline, const Target& target) {
  std::vector<std::string> parts{
      fmt::format("# {}, which `flowsim compile` translated from this query:", target.name),
      quoted_query(outline.query)};
  for (std::string& terms : target.form == Form::Closing ? closing_terms(outline) : totals_terms())
    parts.push_back(std::move(terms));
  if (const auto& calendar = outline.placement.calendar()) {
    parts.push_back(
        comment("#", fmt::format("A row's time must be from {} and before {}, the ends of {}.",
                                 format_instant(calendar->runs.front().since),
                                 format_instant(calendar->until), kCalendarFile)));
  }
  return join(parts, "\n#\n");
}

std::string sql_heading(const Outline& outline, const Target& target, std::string_view purpose) {
  return comment("--", fmt::format("Part of {}, whose query is at the top of {}. {}", target.name,
                                   kCatalogFile, purpose)) +
         "\n--\n" +
         comment("--", "Times are microseconds since 1970. " + outline.placement.describe());
}

std::string allow_comment(const Target& target, std::vector<std::string> codes) {
  codes.insert(codes.end(), target.allowed.begin(), target.allowed.end());
  return codes.empty() ? "" : "-- flowsim: allow " + join(codes, ", ");
}

}  // namespace flowsim::stream::lower
