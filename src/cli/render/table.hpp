#pragma once

#include <string>
#include <vector>

#include "doc/value.hpp"

namespace flowsim::cli {

/// Text in aligned columns, under a heading for each.
class Table {
 public:
  explicit Table(const std::vector<std::string>& headings);

  /// Cells fill the table row by row. Numbers are aligned to the right.
  void add_text(std::string_view text) { add(text, false); }
  void add_number(std::string_view text) { add(text, true); }
  /// A string without its quotes, nothing for an absent value, and otherwise JSON.
  void add_value(doc::Value value);

  std::string render() const;

 private:
  struct Cell {
    std::string text;
    std::size_t width;
    bool is_number;
  };

  void add(std::string_view text, bool is_number);

  std::vector<std::size_t> widths_;
  std::vector<Cell> cells_;
};

}  // namespace flowsim::cli
