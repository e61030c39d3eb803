#pragma once

#include <map>

#include "cli/commands/query/options.hpp"
#include "cli/render/rows.hpp"
#include "engines/row_windows/pipeline.hpp"
#include "jobs/query/plan.hpp"

namespace flowsim::cli {

/// Runs a script, and prints the rows of each SELECT in turn. The first prints as its windows
/// close; the others, and all that wait for the end of input, print once that has come.
/// Under row windows every SELECT waits.
class QueryRun final : private sim::Listener<sim::Published> {
 public:
  /// Borrows all of its arguments, which have passed `check_query`.
  QueryRun(const plan::QueryPlan& query, const row_windows::Pipeline& pipeline,
           const QueryOptions& options, Console& console);

  Status run();

 private:
  Status on(const sim::Published& published) override;

  void keep(const plan::Stream& stream);
  Status print_pair(const std::string& name, const plan::Stream& stream, doc::Value row);
  Status run_views_at_end(sim::Simulation& simulation);
  Status print_waiting_selects(Instant now);
  Status print_through_pipeline(const plan::Output& select, Instant now);
  Status print_view_targets();
  Status print_rows(const stream::Rows& rows);
  /// Calls `begin` with the columns, then `give` with each row.
  Status run_at_end(const plan::TableQuery& query, Instant now,
                    FunctionRef<void(const std::vector<std::string>&)> begin,
                    FunctionRef<Status(doc::Value)> give);

  const plan::QueryPlan& query_;
  const row_windows::Pipeline& pipeline_;
  const QueryOptions& options_;
  Console& console_;
  RowPrinter printer_;
  /// Where the rows of the first SELECT flow, if they print as they come.
  std::optional<plan::CollectionId> printed_;
  bool prints_pairs_;
  bool clock_stood_still_ = false;
  std::map<plan::CollectionId, stream::Rows> kept_;
  MemoryAccount memory_;
  Diagnostics notes_;
};

}  // namespace flowsim::cli
