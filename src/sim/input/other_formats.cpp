#include "sim/input/other_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace flowsim::sim {
namespace {

/// "CSV" or "TSV", or empty if the text does not look like a table.
std::string_view table_format(std::string_view name, std::string_view start) {
  // Compressed bytes may hold commas and tabs by chance.
  const auto is_control = [](unsigned char byte) {
    return byte < ' ' && !is_space(static_cast<char>(byte));
  };
  if (std::ranges::any_of(start, is_control)) return {};
  const auto lines = split(trim(start), '\n');
  const std::string_view header = lines.empty() ? "" : lines.front();
  // Broken JSON has commas too, and is better served by the parser's own message.
  if (header.starts_with('[') || contains(header, "{")) return {};
  const auto is_separator = [&](std::string_view mark) {
    return contains(header, mark) && (lines.size() < 2 || contains(lines[1], mark));
  };
  if (is_separator("\t")) return "TSV";
  if (is_separator(",") || is_separator(";")) return "CSV";
  // A table may have one column, or a title above it.
  if (to_lower(name).ends_with(".tsv")) return "TSV";
  return to_lower(name).ends_with(".csv") ? "CSV" : "";
}

/// Whether it can stand in a command as it is, inside both SQL's quotes and the shell's.
bool is_plain_path(std::string_view name) {
  return std::all_of(name.begin(), name.end(), [](char c) {
    return is_letter(c) || is_digit(c) || contains("/._- ", std::string_view{&c, 1});
  });
}

}  // namespace

std::optional<Diagnostic> refuse_other_format(std::string_view name, std::string_view start) {
  const bool is_parquet = start.starts_with("PAR1");
  const std::string_view format = is_parquet ? "Parquet" : table_format(name, start);
  if (format.empty()) return std::nullopt;
  return error("bad-json", Origin{name, 1}.location(),
               fmt::format("this looks like {}, and input must be JSON", format))
      .with_hint(fmt::format(
          R"x(turn it into JSON lines, as with: duckdb -c "COPY (FROM {}('{}')) TO 'rows.jsonl'")x",
          is_parquet ? "read_parquet" : "read_csv", is_plain_path(name) ? name : "FILE"));
}

}  // namespace flowsim::sim
