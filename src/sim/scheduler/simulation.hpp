#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/scheduler/clock.hpp"
#include "sim/scheduler/field_watch.hpp"
#include "sim/scheduler/options.hpp"
#include "sim/scheduler/publisher.hpp"
#include "sim/scheduler/read_queues.hpp"
#include "sim/scheduler/round.hpp"
#include "sim/scheduler/running_derivation.hpp"

namespace flowsim::sim {

/// The one scheduler: runs a plan's derivations under the simulated clock. docs/clock.md has its
/// rules. Use it on one thread. After a failure it is only fit to be destroyed.
class Simulation {
 public:
  /// Borrows `plan`.
  Simulation(const plan::Plan& plan, Options options);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Publishes from outside, as `Publisher` does. Nothing reads it before the next `settle`.
  Status publish(plan::CollectionId id, doc::Value document, const Origin& origin,
                 std::optional<Instant> own_stamp = {});
  Status publish(plan::CollectionId id, std::span<const schema::Combined> documents);

  /// Commits: runs rounds, and timers, until nothing is due at this instant.
  Status settle();
  /// These settle first, then stop at every due time up to and including the target. The first
  /// instant named may instead set where the clock starts. A refused move has no location.
  Status move_to(Instant target);
  Status advance(Duration by);
  /// Moves the clock until no derivation in `scope` has a read pending, then has those give up the
  /// results that they hold, upstream first.
  Status drain(const plan::DerivationSet& scope);
  /// Adds what windows have to say: of late rows, and of a clock that stood still.
  void report_windows(Diagnostics& notes, bool clock_stood_still);
  /// Whether any window is still open.
  bool holds_results();
  /// Saves every engine and opens it again.
  Status restart();

  bool runs(plan::DerivationId id) const {
    return options_.running[id] && plan_.derivations[id].program;
  }
  /// Of a derivation that runs.
  Task& task(plan::DerivationId id);
  /// The databases of all its shards. Empty if its kind keeps none.
  Result<std::vector<sql::Database*>> state_of(plan::DerivationId id);

  const plan::Plan& plan() const { return plan_; }
  const Options& options() const { return options_; }
  Clock& clock() { return clock_; }
  ReadQueues& queues() { return queues_; }
  Publisher& publisher() { return publisher_; }
  const FieldWatch& fields() const { return fields_; }

 private:
  Status announce(plan::CollectionId id, doc::Value document);
  Status run_round();
  Status run_transaction(const Round& round, std::span<ReadQueue* const> queues);
  Status commit(plan::DerivationId id, std::size_t outside_reads);
  /// The most upstream derivation whose timer is due.
  std::optional<plan::DerivationId> due_timer();
  /// The last instant there is, if nothing is to come.
  Instant next_event();
  Status run_until(Instant target);
  Status drain_reads(const plan::DerivationSet& scope);

  const plan::Plan& plan_;
  Options options_;
  Clock clock_;
  ReadQueues queues_;
  Publisher publisher_;
  FieldWatch fields_;
  /// Each is made on first use, so a test pays only for what it reaches.
  std::vector<std::unique_ptr<Task>> tasks_;
  /// The running derivations that may have timers or hold results, upstream first.
  std::vector<plan::DerivationId> timed_;
  std::vector<Observer*> publication_observers_;
  /// The user is moving the clock, so a delayed read starts a new line of descent.
  bool in_explicit_move_ = false;

  std::vector<ReadQueue*> due_;
  std::vector<schema::Combined> output_;
};

}  // namespace flowsim::sim
