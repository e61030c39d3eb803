#pragma once

#include "engines/row_windows/pipeline.hpp"
#include "jobs/query/plan.hpp"
#include "jobs/query/query.hpp"

namespace flowsim::query {

/// Runs a plan that has passed `preflight`, and returns the notes on the run.
///
/// Results must not mix, so only the first SELECT can give its rows as its windows close. It does
/// if it streams, its columns are known, and there are no row windows, which need every row. The
/// rows of all other SELECTs are kept in memory, and given in turn once the input has ended.
Result<Diagnostics> execute(const QueryPlan& query, const row_windows::Pipeline& pipeline,
                            const Options& options, Sink& sink,
                            const sim::PlayerCallbacks& callbacks);

}  // namespace flowsim::query
