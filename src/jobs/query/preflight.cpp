#include "jobs/query/preflight.hpp"

#include <algorithm>

namespace flowsim::query {
namespace {

Result<stream::Relation> check_table_query(const TableQuery& query, const Options& options) {
  stream::Tables tables = TRY(stream::Tables::open(options.limits, options.seed));
  for (const auto& [name, table] : query.tables)
    TRY(tables.declare(name, table.relation, {&query.select}));
  return tables.check(query.select);
}

Result<stream::Relation> results_of(const Output& output, const Options& options) {
  if (output.at_end) return check_table_query(*output.at_end, options);
  return output.streamed->relation;
}

}  // namespace

void preflight(const QueryPlan& query, const row_windows::Pipeline& pipeline,
               const Options& options, Diagnostics& faults) {
  if (query.selects.empty() && !pipeline.empty()) {
    faults.add(error("bad-query", {}, "--windows applies to a SELECT, and this script has none")
                   .with_hint("end the script with a SELECT from one of its views"));
  }
  for (const Output& select : query.selects) {
    const auto results = collect(results_of(select, options), faults);
    if (!results) continue;
    if (results->is_open()) {
      pipeline.check_labels(results->column_names(), faults);
    } else {
      pipeline.check(results->column_names(), faults);
    }
  }
  for (const auto& step : query.steps_at_end) {
    if (const auto* view = std::get_if<ViewAtEnd>(&step))
      collect(check_table_query(view->query, options), faults);
  }
}

bool is_streamable(const QueryPlan& query, const row_windows::Pipeline& pipeline) {
  const auto waits = [](const Output& select) { return select.at_end.has_value(); };
  return pipeline.empty() && query.steps_at_end.empty() &&
         std::count(query.over_tables.begin(), query.over_tables.end(), true) == 0 &&
         std::none_of(query.selects.begin(), query.selects.end(), waits);
}

}  // namespace flowsim::query
