#include "cli/render/diagnostic.hpp"

#include <fmt/core.h>

#include "base/lookalikes.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {
namespace {

using Colour = Palette::Colour;

constexpr std::size_t kExcerptBefore = 100;
constexpr std::size_t kExcerptAfter = 60;

Colour colour_of(Severity severity) {
  if (severity == Severity::Error) return Colour::Red;
  return severity == Severity::Warning ? Colour::Yellow : Colour::Cyan;
}

std::string render_excerpt(const Diagnostic& diagnostic, const Palette& palette) {
  const Location& where = diagnostic.where;
  std::string_view line = where.file->line_text(where.line());
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (trim(line).empty()) return {};

  const std::size_t caret =
      std::min(where.offset - where.file->start_of_line(where.line()), line.size());
  std::size_t start = caret - std::min(caret, kExcerptBefore);
  while (start > 0 && start < caret && is_continuation_byte(line[start])) ++start;
  const std::string before =
      (start > 0 ? "…" : "") + printable_line(line.substr(start, caret - start));
  const std::size_t room = kExcerptAfter + kExcerptBefore - (caret - start);
  return fmt::format(
      "    {}{}\n    {}{}\n", before, printable_line(abbreviate(line.substr(caret), room)),
      std::string(display_width(before), ' '), palette.paint(colour_of(diagnostic.severity), "^"));
}

/// With what the reader of an error could not see for themselves at its place.
std::vector<std::string> details_of(const Diagnostic& diagnostic) {
  std::vector<std::string> details = diagnostic.details;
  if (diagnostic.severity != Severity::Error) return details;
  if (auto lookalike = describe_lookalike(diagnostic.where)) details.push_back(*lookalike);
  return details;
}

std::string escape_annotation(std::string_view text) {
  return replace_all(replace_all(printable(text), "%", "%25"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_annotation(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string render(const Diagnostic& diagnostic, const Palette& palette) {
  const Location& where = diagnostic.where;
  const std::string place =
      where ? fmt::format("{}:{}:", printable_line(where.file_and_line()), where.column())
            : "flowsim:";
  const std::string label = fmt::format("{}[{}]:", name_of(diagnostic.severity), diagnostic.code);
  std::string text = fmt::format("{} {} {}\n", palette.paint(Colour::Bold, place),
                                 palette.paint(colour_of(diagnostic.severity), label),
                                 printable_line(diagnostic.message));
  if (where) text += render_excerpt(diagnostic, palette);
  for (const std::string& detail : details_of(diagnostic))
    text += fmt::format("  {}\n", printable_line(detail));
  if (diagnostic.hint.empty()) return text;
  return text + fmt::format("  {} {}\n", palette.paint(Colour::Cyan, "hint:"),
                            printable_line(diagnostic.hint));
}

std::string full_message(const Diagnostic& diagnostic) {
  std::string text = diagnostic.message;
  for (const std::string& detail : details_of(diagnostic)) text += "\n" + detail;
  return diagnostic.hint.empty() ? text : text + "\nhint: " + diagnostic.hint;
}

std::string render_json_list(const std::vector<Diagnostic>& diagnostics) {
  std::vector<std::string> entries;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location& where = diagnostic.where;
    entries.push_back(fmt::format(
        R"({{"severity":"{}","code":"{}","message":{},"file":{},"line":{},"column":{}}})",
        name_of(diagnostic.severity), diagnostic.code, json_string(full_message(diagnostic)),
        json_string(where ? where.file->path() : ""), where.line(), where.column()));
  }
  return fmt::format("[{}]", join(entries, ","));
}

std::string render_json(const std::vector<Diagnostic>& diagnostics) {
  return fmt::format("{{\"diagnostics\":{}}}\n", render_json_list(diagnostics));
}

std::string render_annotation(Severity severity, const Location& where, std::string_view title,
                              std::string_view message) {
  const std::string place =
      where ? fmt::format("file={},line={},col={},", escape_property(where.file->path()),
                          where.line(), where.column())
            : "";
  return fmt::format("::{} {}title={}::{}\n",
                     severity == Severity::Note ? "notice" : name_of(severity), place,
                     escape_property(title), escape_annotation(message));
}

std::string json_string(std::string_view text) {
  std::string quoted;
  doc::write_json_string(find_invalid_utf8(text) ? printable(text) : text, quoted);
  return quoted;
}

}  // namespace flowsim::cli
