#include "cli/render/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/lookalikes.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {
namespace {

using Colour = Palette::Colour;

/// How many bytes of a long line are shown on each side of the caret.
constexpr std::size_t kExcerptBefore = 100;
constexpr std::size_t kExcerptAfter = 60;

Colour colour_of(Severity severity) {
  if (severity == Severity::Error) return Colour::Red;
  return severity == Severity::Warning ? Colour::Yellow : Colour::Cyan;
}

/// The line of the source, and a caret under the place.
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

/// Its details. An error gains one if a character at its place only looks like another, such as a
/// no-break space, since the excerpt cannot show that.
std::vector<std::string> details_of(const Diagnostic& diagnostic) {
  std::vector<std::string> details = diagnostic.details;
  if (diagnostic.severity != Severity::Error) return details;
  if (auto lookalike = describe_lookalike(diagnostic.where)) details.push_back(*lookalike);
  return details;
}

nlohmann::ordered_json diagnostics_as_json(const std::vector<Diagnostic>& diagnostics) {
  auto list = nlohmann::ordered_json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location& where = diagnostic.where;
    list.push_back({{"severity", name_of(diagnostic.severity)},
                    {"code", diagnostic.code},
                    {"message", as_utf8(full_message(diagnostic))},
                    {"file", as_utf8(where ? where.file->path() : "")},
                    {"line", where.line()},
                    {"column", where.column()},
                    {"hint", as_utf8(diagnostic.hint)}});
  }
  return list;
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
  return diagnostics_as_json(diagnostics).dump();
}

std::string render_json(const std::vector<Diagnostic>& diagnostics) {
  nlohmann::ordered_json report;
  report["diagnostics"] = diagnostics_as_json(diagnostics);
  return report.dump() + "\n";
}

std::string as_utf8(std::string_view text) {
  return find_invalid_utf8(text) ? printable(text) : std::string{text};
}

std::string json_string(std::string_view text) {
  std::string quoted;
  doc::write_json_string(as_utf8(text), quoted);
  return quoted;
}

}  // namespace flowsim::cli
