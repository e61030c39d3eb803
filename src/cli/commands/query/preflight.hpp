#pragma once

#include "cli/commands/query/options.hpp"
#include "engines/row_windows/pipeline.hpp"
#include "jobs/query/plan.hpp"

/// What can be known of a query without its input.
namespace flowsim::cli {

/// The pipeline in the file at `path`, or an empty one for an empty path.
row_windows::Pipeline load_pipeline(const std::string& path, Diagnostics& faults);

/// Prepares each SELECT that waits for the end over empty tables, so that a misspelt function is
/// not found only after all the input, and checks the pipeline against the columns of each.
void check_query(const plan::QueryPlan& query, const row_windows::Pipeline& pipeline,
                 const QueryOptions& options, Diagnostics& faults);

/// Whether every result can be given as its window closes.
bool is_streamable(const plan::QueryPlan& query, const row_windows::Pipeline& pipeline);

}  // namespace flowsim::cli
