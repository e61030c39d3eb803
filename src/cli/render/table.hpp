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
  /// Values are as many as the input makes them, so they count against the memory limit.
  Status add_value(doc::Value value);

  std::string render() const;
  /// A line at a time, since one wide cell widens every line.
  Status print(Console& console) const;

 private:
  struct Cell {
    std::string text;
    std::size_t width;
    bool is_number;
  };

  void add(std::string_view text, bool is_number);
  void write_line(std::size_t first_cell, std::string& out) const;

  std::vector<std::size_t> widths_;
  std::vector<Cell> cells_;
  MemoryAccount memory_;
};

}  // namespace flowsim::cli
