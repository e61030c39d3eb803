#include "jobs/query/preflight.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace flowsim::query {
namespace {

/// The one column given to a stream that declares none. It can reach a result only through a `*`,
/// so finding it there shows that the input may add columns to that result.
constexpr std::string_view kAnyOtherColumn = "(any other column)";

struct ResultColumns {
  std::vector<std::string> names;
  /// The input may add to them.
  bool is_open = false;
};

/// What to prepare a query over, in place of the rows that the stream will have.
stream::Rows placeholder_rows(const Stream& table) {
  if (table.columns) return {.columns = table.columns};
  doc::Builder row;
  row.begin_object();
  row.key(kAnyOtherColumn).null();
  row.end();
  return {.rows = {row.finish()}, .published = {Instant{}}};
}

Status refuse_parameters(const sql::Statement& statement) {
  const auto names = statement.parameter_names();
  if (names.empty()) return {};
  return error("unknown-parameter", statement.locate_parameter(names.front()),
               "a query has no parameters")
      .with_hint("a column is written as its bare name");
}

/// Whether a query that SQLite refused over placeholders might yet work over the input's own
/// columns, as `SELECT * FROM rides ORDER BY 3` would. No column can mend a bad call of a function.
bool may_depend_on_input(const Diagnostic& fault, const TableQuery& query) {
  const auto is_open = [](const auto& table) { return !table.second.columns; };
  if (fault.code != "sql-error" || std::none_of(query.tables.begin(), query.tables.end(), is_open))
    return false;
  // The message is SQLite's own. It gives all these faults one code, and not all of them a place.
  return !contains(fault.message, "function");
}

Result<ResultColumns> table_query_columns(const TableQuery& query, const Options& options) {
  stream::Tables tables = TRY(stream::Tables::open(options.limits, options.seed));
  for (const auto& [name, table] : query.tables)
    TRY(tables.load(name, placeholder_rows(table), {&query.select}));
  // Warnings that a column was never seen mean nothing before there is input.
  Diagnostics ignored;
  auto prepared = tables.prepare(query.select, ignored);
  if (!prepared && may_depend_on_input(prepared.error(), query))
    return ResultColumns{.is_open = true};
  const sql::Statement statement = TRY(std::move(prepared));
  TRY(refuse_parameters(statement));
  ResultColumns columns{stream::Tables::column_names(statement)};
  columns.is_open = std::erase(columns.names, kAnyOtherColumn) > 0;
  return columns;
}

Result<ResultColumns> result_columns(const Output& output, const Options& options) {
  if (output.at_end) return table_query_columns(*output.at_end, options);
  if (output.streamed->columns) return ResultColumns{*output.streamed->columns};
  return ResultColumns{.is_open = true};
}

}  // namespace

void preflight(const QueryPlan& query, const row_windows::Pipeline& pipeline,
               const Options& options, Diagnostics& faults) {
  if (query.selects.empty() && !pipeline.empty()) {
    faults.add(error("bad-query", {}, "--windows applies to a SELECT, and this script has none")
                   .with_hint("end the script with a SELECT from one of its views"));
  }
  for (const Output& select : query.selects) {
    const auto columns = collect(result_columns(select, options), faults);
    if (!columns) continue;
    if (columns->is_open) {
      pipeline.check_labels(columns->names, faults);
    } else {
      pipeline.check(columns->names, faults);
    }
  }
  for (const ViewAtEnd& view : query.views_at_end)
    collect(table_query_columns(view.query, options), faults);
}

bool is_streamable(const QueryPlan& query, const row_windows::Pipeline& pipeline) {
  const auto waits = [](const Output& select) { return select.at_end.has_value(); };
  return pipeline.empty() && query.views_at_end.empty() &&
         std::none_of(query.selects.begin(), query.selects.end(), waits);
}

}  // namespace flowsim::query
