#pragma once

#include <string>
#include <vector>

#include "base/limits.hpp"
#include "cli/render/console.hpp"
#include "data/doc/value.hpp"

namespace flowsim::cli {

/// Text in aligned columns, under a heading for each.
class Table {
 public:
  explicit Table(const std::vector<std::string>& headings);

  /// Cells fill the table row by row. Numbers are aligned to the right.
  void add_text(std::string_view text) { add(text, false); }
  void add_number(std::string_view text) { add(text, true); }
  /// A string without its quotes, nothing for an absent value, and otherwise JSON.
  /// The input decides how many of these there are, so they count against the memory limit.
  Status add_value(doc::Value value);

  std::string render() const;
  /// Prints a line at a time. One wide cell widens every line, so the whole text may be far larger
  /// than the cells.
  Status print(Console& console) const;

 private:
  struct Cell {
    std::string text;
    /// In columns of a terminal.
    std::size_t width;
    bool is_number;
  };

  void add(std::string_view text, bool is_number);
  void write_line(std::size_t first_cell, std::string& out) const;

  /// For each column, the width of its widest cell.
  std::vector<std::size_t> widths_;
  /// Row by row, starting with the headings.
  std::vector<Cell> cells_;
  MemoryAccount memory_;
};

}  // namespace flowsim::cli
