#pragma once

#include "cli/query/options.hpp"
#include "plan/query.hpp"
#include "rows/pipeline.hpp"

/// What can be known of a query without its input.
namespace flowsim::cli {

/// The pipeline in the file at `path`, or an empty one for an empty path.
rows::Pipeline load_pipeline(const std::string& path, Diagnostics& faults);

/// Prepares each SELECT that waits for the end over empty tables, so that a misspelt function is
/// not found only after all the input, and checks the pipeline against the columns of each.
void check_query(const plan::QueryPlan& query, const rows::Pipeline& pipeline,
                 const QueryOptions& options, Diagnostics& faults);

/// Whether every result can be given as its window closes.
bool is_streamable(const plan::QueryPlan& query, const rows::Pipeline& pipeline);

}  // namespace flowsim::cli
