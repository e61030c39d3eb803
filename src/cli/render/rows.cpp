#include "cli/render/rows.hpp"

#include "base/text.hpp"
#include "cli/render/diagnostic.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {

RowPrinter::RowPrinter(const std::string& format, Console& console) : console_{console} {
  if (format == "table") format_ = Format::Table;
  if (format == "csv") format_ = Format::Csv;
}

void RowPrinter::begin(const std::vector<std::string>& columns) {
  columns_ = columns;
  hints_.assign(columns.size(), 0);
  json_ = doc::RowWriter{columns};
  if (format_ == Format::Lines || columns.empty()) return;

  // A blank line parts one result set from the next.
  if (has_printed_) console_.print(format_ == Format::Csv ? "\r\n" : "\n");
  has_printed_ = true;
  if (format_ == Format::Table) {
    table_.emplace(columns);
    return;
  }
  for (std::size_t i = 0; i < columns.size(); ++i) print_csv_cell(i, columns[i], true);
}

Status RowPrinter::print(doc::Value row) {
  if (format_ == Format::Lines) {
    write_json(row);
    console_.held() += '\n';
    return console_.flush_if_full();
  }
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    const doc::Value value = row.find(columns_[i], hints_[i]);
    if (table_) {
      TRY(table_->add_value(value ? value : doc::Value::null()));
    } else if (value.is_string()) {
      print_csv_cell(i, value.as_string(), true);
    } else {
      print_csv_cell(i, value && !value.is_null() ? doc::to_json(value) : "", false);
    }
  }
  return console_.flush_if_full();
}

void RowPrinter::write_json(doc::Value row) { json_.write(row, console_.held()); }

void RowPrinter::print_csv_cell(std::size_t column, std::string_view text, bool is_text) {
  // A spreadsheet takes text that starts with one of these for a formula, unless an apostrophe
  // comes first.
  const bool is_formula = is_text && !text.empty() && contains("=+-@\t\r", text.substr(0, 1));
  // A terminal would obey control characters. A file gets the text as it is.
  const std::string shown = console_.out_is_terminal() ? printable(text) : std::string{text};
  const std::string cell = (is_formula ? "'" : "") + shown;
  // An empty string is quoted to tell it from NULL, and a lone NULL so that its line is not blank.
  const bool needs_quotes = cell.find_first_of(",\"\r\n") != std::string::npos ||
                            (cell.empty() && (is_text || columns_.size() == 1));
  console_.print(needs_quotes ? '"' + replace_all(cell, "\"", "\"\"") + '"' : cell);
  console_.print(column + 1 < columns_.size() ? "," : "\r\n");
}

Status RowPrinter::end() {
  if (table_) TRY(table_->print(console_));
  table_.reset();
  return console_.flush_if_full();
}

}  // namespace flowsim::cli
