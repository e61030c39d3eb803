#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/render/console.hpp"
#include "cli/render/rows.hpp"
#include "jobs/query/query.hpp"

namespace flowsim::cli {

/// Prints what a query gives.
class QueryPrinter final : public query::Sink {
 public:
  /// `format` is as for a RowPrinter. Borrows `console`.
  QueryPrinter(const std::string& format, Console& console)
      : console_{console}, rows_{format, console} {}

  void report(const Diagnostics& diagnostics) override { console_.report(diagnostics); }
  void begin_result(const std::vector<std::string>& columns) override { rows_.begin(columns); }
  Status add_row(doc::Value row) override { return rows_.print(row); }
  Status end_result() override { return rows_.end(); }
  /// As `["target",{…}]`, which is a line of a fixture. Only for the format `jsonl`.
  Status add_view_row(const std::string& target,
                      const std::optional<std::vector<std::string>>& columns,
                      doc::Value row) override;

 private:
  Console& console_;
  RowPrinter rows_;
};

/// The line of JSON that `--predict` prints.
std::string render_prediction(const query::Report& report);

}  // namespace flowsim::cli
