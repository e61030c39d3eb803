#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/render/console.hpp"
#include "cli/render/table.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {

/// Prints result sets, one after another, with their columns in order.
class RowPrinter {
 public:
  /// `format` is `jsonl`, `table` or `csv`.
  RowPrinter(const std::string& format, Console& console);

  /// Starts a result set. A table is held until `end`, since its widths depend on every row.
  void begin(const std::vector<std::string>& columns);
  /// An object. A column that it lacks is null.
  Status print(doc::Value row);
  Status end();
  /// Appends a row to the output as a JSON object, with no line end, for a caller that wraps it.
  void write_json(doc::Value row);

 private:
  void print_csv_cell(std::size_t column, std::string_view text, bool is_text);

  enum class Format { Lines, Table, Csv };

  Format format_ = Format::Lines;
  Console& console_;
  bool has_printed_ = false;
  std::vector<std::string> columns_;
  doc::RowWriter json_;
  /// For each column, where the last row had it, which is where the next is searched first.
  std::vector<std::size_t> hints_;
  std::optional<Table> table_;
};

}  // namespace flowsim::cli
