#pragma once

#include "engines/row_windows/pipeline.hpp"
#include "jobs/query/plan.hpp"
#include "jobs/query/query.hpp"

namespace flowsim::query {

/// Finds faults without any input, so that a misspelt function is not found only after an hour of
/// it. Prepares each SELECT that waits for the end over tables with no real rows, and checks the
/// row windows against the columns of every SELECT.
void preflight(const QueryPlan& query, const row_windows::Pipeline& pipeline,
               const Options& options, Diagnostics& faults);

/// Whether every result can be given as its window closes.
bool is_streamable(const QueryPlan& query, const row_windows::Pipeline& pipeline);

}  // namespace flowsim::query
