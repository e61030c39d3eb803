#pragma once

#include <cstdint>
#include <vector>

#include "base/function_ref.hpp"
#include "jobs/query/plan.hpp"
#include "jobs/query/query.hpp"
#include "sim/scheduler/clock.hpp"

namespace flowsim::query {

/// How a row of a stream came, beside the time that its Rows keep.
struct Arrival {
  Origin origin;
  /// The same for rows that came in one transaction of the input.
  std::uint64_t transaction = 0;
};

/// All that a joined window reads, once the input has ended.
struct JoinedInput {
  /// Of each of its sources.
  std::vector<const stream::Rows*> rows;
  /// Of each row of the first, its stream.
  const std::vector<Arrival>& arrivals;
  const sim::Clock& clock;
};

/// Runs a window that is joined to tables, and returns the notes on it.
///
/// A table is all of its stream's input, so no row can be joined before that has ended. The
/// stream's rows are therefore played a second time, joined, into a simulation that has just this
/// window. They keep their times and their transactions, so late rows, ticks and updates come out
/// as they would have without the wait.
Result<Diagnostics> run_joined_window(const JoinedWindow& window, const JoinedInput& input,
                                      const Options& options,
                                      FunctionRef<Status(doc::Value, const Origin&)> give);

}  // namespace flowsim::query
