#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "data/doc/value.hpp"
#include "data/schema/reduce/combiner.hpp"
#include "jobs/preview/scope.hpp"
#include "jobs/preview/stats.hpp"
#include "sim/input/player.hpp"
#include "sim/plan/plan.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::explain {
struct Story;
}

namespace flowsim::preview {

/// One table of one shard's state.
struct StateTable {
  plan::DerivationId derivation;
  std::size_t shard;
  std::string_view name;
};

struct ClockMove {
  Instant from;
  Instant to;
  /// Otherwise the clock has run from 1970, and only the distance means anything.
  bool start_was_set;
};

/// How a sink follows a replay, beyond its results.
struct Listeners {
  /// These hear each event before the job's own observers. They must last as long as the sink.
  std::vector<sim::Observer*> observers;
  sim::PlayerCallbacks input;
  /// Whether to call `on_clock`.
  bool follows_clock = false;
};

/// Takes the results of a preview. Its functions are called on the caller's thread, and but for
/// the first, in the order in which they are declared. Arguments last for the call unless it says
/// otherwise. A failure that one returns ends the run, and then no state is saved.
class Sink {
 public:
  virtual ~Sink() = default;

  /// Called with the catalog's errors and warnings first of all, and with the run's notes last.
  virtual void on_diagnostics(const Diagnostics& /*diagnostics*/) {}

  /// Called before anything runs. `plan` and `scope` last until the run ends.
  virtual Listeners begin(const plan::Plan& /*plan*/, const Scope& /*scope*/) { return {}; }

  /// What a shown derivation published in one transaction, or under `reduced`, in the whole run.
  /// There is at least one document.
  virtual Status on_documents(plan::DerivationId id,
                              std::span<const schema::Combined> documents) = 0;
  /// The clock moved, or its start was named. These come among the documents.
  virtual Status on_clock(const ClockMove& /*move*/) { return {}; }
  /// A line that a module printed. These come among the documents.
  virtual void on_log(plan::DerivationId /*id*/, std::string_view /*text*/) {}
  /// Called for each shown derivation, once it has no more documents to give.
  virtual Status end_documents(plan::DerivationId /*id*/) { return {}; }

  /// Under `explain`, in place of all the documents.
  virtual Status on_story(const explain::Story& /*story*/) { return {}; }

  /// Under `dump_state`, each table is announced, and its rows follow in order of primary key.
  virtual void begin_table(const StateTable& /*table*/) {}
  virtual Status on_row(doc::Value /*row*/) { return {}; }

  /// Under `output_state`: the whole of a shown derivation's connector state, as JSON.
  virtual void on_connector_state(std::string_view /*json*/) {}

  /// There are no more documents or rows. A sink that holds any back must deliver them now, so that
  /// saved state never gets ahead of output that could not be written.
  virtual Status end_results() { return {}; }

  /// Under `stats`.
  virtual void on_stats(const Stats& /*stats*/) {}
};

}  // namespace flowsim::preview
