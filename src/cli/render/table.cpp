#include "cli/render/table.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {

Table::Table(const std::vector<std::string>& headings) : widths_(headings.size()) {
  for (const std::string& heading : headings) add_text(heading);
  // The second row is empty cells, which `write_line` pads with dashes to underline the headings.
  for (std::size_t column = 0; column < headings.size(); ++column) add_text("");
}

void Table::add(std::string_view text, bool is_number) {
  std::string shown = printable_line(text);
  const std::size_t width = display_width(shown);
  ASSERT(!widths_.empty());
  const std::size_t column = cells_.size() % widths_.size();
  widths_[column] = std::max(widths_[column], width);
  cells_.push_back({std::move(shown), width, is_number});
}

Status Table::add_value(doc::Value value) {
  if (value.is_string()) {
    add_text(value.as_string());
  } else {
    add(value ? doc::to_json(value) : "", value.is_number());
  }
  return memory_.charge(sizeof(Cell) + cells_.back().text.size());
}

void Table::write_line(std::size_t first_cell, std::string& out) const {
  ASSERT(first_cell + widths_.size() <= cells_.size());  // The last row must be complete.
  const bool is_rule = first_cell == widths_.size();
  for (std::size_t column = 0; column < widths_.size(); ++column) {
    const Cell& cell = cells_[first_cell + column];
    const std::string padding(widths_[column] - cell.width, is_rule ? '-' : ' ');
    out += cell.is_number ? padding + cell.text : cell.text + padding;
    out += "  ";
  }
  while (out.ends_with(' ')) out.pop_back();
  out += '\n';
}

std::string Table::render() const {
  std::string text;
  for (std::size_t cell = 0; cell < cells_.size(); cell += widths_.size()) write_line(cell, text);
  return text;
}

Status Table::print(Console& console) const {
  for (std::size_t cell = 0; cell < cells_.size(); cell += widths_.size()) {
    write_line(cell, console.held());
    TRY(console.flush_if_full());
  }
  return {};
}

}  // namespace flowsim::cli
