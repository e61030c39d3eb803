#pragma once

#include "cli/commands/replay.hpp"
#include "jobs/query/plan.hpp"

namespace flowsim::cli {

/// Sends a collection to the stream of its whole name or of its last segment, or to the catalog's
/// collection. Borrows `query`.
sim::Router query_router(const plan::QueryPlan& query, bool ignore_unknown);

/// A warning for each stream that is read, and that neither the input nor the script fed.
void report_unfed_streams(const plan::QueryPlan& query, sim::Simulation& simulation,
                          Diagnostics& warnings);

}  // namespace flowsim::cli
