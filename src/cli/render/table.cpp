#include "cli/render/table.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "doc/json_writer.hpp"

namespace flowsim::cli {

Table::Table(const std::vector<std::string>& headings) : widths_(headings.size()) {
  for (const std::string& heading : headings) add_text(heading);
  // The second row is the rule.
  for (std::size_t column = 0; column < headings.size(); ++column) add_text("");
}

void Table::add(std::string_view text, bool is_number) {
  std::string shown = printable_line(text);
  const std::size_t width = display_width(shown);
  std::size_t& column = widths_[cells_.size() % widths_.size()];
  column = std::max(column, width);
  cells_.push_back({std::move(shown), width, is_number});
}

void Table::add_value(doc::Value value) {
  if (!value) return add_text("");
  value.is_string() ? add_text(value.as_string()) : add(doc::to_json(value), value.is_number());
}

std::string Table::render() const {
  std::string text;
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const Cell& cell = cells_[index];
    const std::size_t column = index % widths_.size();
    const bool is_rule = index / widths_.size() == 1;
    const std::string padding(widths_[column] - cell.width, is_rule ? '-' : ' ');
    text += cell.is_number ? padding + cell.text : cell.text + padding;
    text += "  ";
    if (column + 1 < widths_.size()) continue;
    while (text.ends_with(' ')) text.pop_back();
    text += '\n';
  }
  return text;
}

}  // namespace flowsim::cli
