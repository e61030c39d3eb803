#include "cli/commands/query/preflight.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "data/yaml/library.hpp"

namespace flowsim::cli {
namespace {

/// The one column of a stream that declares none. It reaches a result only through a `*`.
constexpr std::string_view kAnyOtherColumn = "(any other column)";

struct ResultColumns {
  std::vector<std::string> names;
  /// The input may add to them.
  bool is_open = false;
};

stream::Rows stand_in_for(const plan::Stream& table) {
  if (table.columns) return {table.columns};
  doc::Builder row;
  row.begin_object();
  row.key(kAnyOtherColumn).null();
  row.end();
  return {std::nullopt, {row.finish()}, {Instant{}}};
}

Status refuse_parameters(const sql::Statement& statement) {
  const auto names = statement.parameter_names();
  if (names.empty()) return {};
  return error("unknown-parameter", statement.locate_parameter(names.front()),
               "a query has no parameters")
      .with_hint("a column is written as its bare name");
}

/// Whether a query that failed so over stand-ins might yet work over the input's own columns.
bool may_depend_on_input(const Diagnostic& fault, const plan::TableQuery& query) {
  const auto is_open = [](const auto& table) { return !table.second.columns; };
  return fault.code == "sql-error" && !contains(fault.message, "function") &&
         std::any_of(query.tables.begin(), query.tables.end(), is_open);
}

Result<ResultColumns> result_columns(const plan::Output& output, const QueryOptions& options) {
  if (!output.at_end) {
    const auto& columns = output.streamed->columns;
    return columns ? ResultColumns{*columns} : ResultColumns{{}, true};
  }
  stream::Tables tables = TRY(stream::Tables::open(options.limits, options.seed));
  for (const auto& [name, table] : output.at_end->tables)
    TRY(tables.load(name, stand_in_for(table), {&output.at_end->select}));
  Diagnostics about_stand_ins;
  auto prepared = tables.prepare(output.at_end->select, about_stand_ins);
  if (!prepared && may_depend_on_input(prepared.error(), *output.at_end))
    return ResultColumns{{}, true};
  const sql::Statement statement = TRY(std::move(prepared));
  TRY(refuse_parameters(statement));
  ResultColumns columns{stream::Tables::column_names(statement)};
  columns.is_open = std::erase(columns.names, kAnyOtherColumn) > 0;
  return columns;
}

}  // namespace

row_windows::Pipeline load_pipeline(const std::string& path, Diagnostics& faults) {
  if (path.empty()) return {};
  yaml::Library library{disk()};
  const auto root = collect(library.tree(path, {}, yaml::MergeKeys::Apply), faults);
  if (!root) return {};
  const bool is_entry = (*root)->find("type") != nullptr;
  return row_windows::Pipeline::read_file({*root, is_entry ? "the entry" : "the file", faults});
}

void check_query(const plan::QueryPlan& query, const row_windows::Pipeline& pipeline,
                 const QueryOptions& options, Diagnostics& faults) {
  if (query.selects.empty() && !pipeline.empty()) {
    faults.add(error("bad-query", {}, "--windows applies to a SELECT, and this script has none")
                   .with_hint("end the script with a SELECT from one of its views"));
  }
  for (const plan::Output& select : query.selects) {
    const auto columns = collect(result_columns(select, options), faults);
    if (columns && columns->is_open) pipeline.check_labels(columns->names, faults);
    if (columns && !columns->is_open) pipeline.check(columns->names, faults);
  }
  for (const plan::Output& view : query.views_at_end)
    collect(result_columns(view, options), faults);
}

bool is_streamable(const plan::QueryPlan& query, const row_windows::Pipeline& pipeline) {
  const auto waits = [](const plan::Output& select) { return select.at_end.has_value(); };
  return pipeline.empty() && query.views_at_end.empty() &&
         std::none_of(query.selects.begin(), query.selects.end(), waits);
}

}  // namespace flowsim::cli
