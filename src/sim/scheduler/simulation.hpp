#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "sim/scheduler/clock.hpp"
#include "sim/scheduler/field_watch.hpp"
#include "sim/scheduler/options.hpp"
#include "sim/scheduler/publisher.hpp"
#include "sim/scheduler/read_queues.hpp"
#include "sim/scheduler/round.hpp"
#include "sim/scheduler/running_derivation.hpp"

/// Runs a plan's derivations under the simulated clock, by the rules in docs/clock.md.
///
/// The `Publisher` stamps each document, and puts a read of it in the `ReadQueues` of the
/// transforms that select it. Once reads are due, the `Simulation` runs a `Round`: one transaction
/// for each derivation that has any. A `RunningDerivation` routes them to its shards, and each
/// `ShardRunner` drives an engine. What a transaction commits is published in turn, and may start
/// another round. The clock moves only when told to, and then stops wherever something falls due.
/// In a replay, a `Crew` may run the shards on other threads.
namespace flowsim::sim {

/// How a run stands, for the notes at its end.
struct Summary {
  std::size_t pending_reads = 0;
  std::size_t peak_pending_reads = 0;
  std::optional<Instant> next_due;
  /// Some window is still open.
  bool holds_results = false;
  /// A transform whose `notBefore` or `notAfter` was ignored, as the clock's start was not set.
  const plan::Transform* ignored_time_bounds = nullptr;
};

/// The scheduler's own part of a saved run. Shards and pending reads can be huge, so they are
/// saved and restored one at a time.
struct Snapshot {
  Clock::State clock;
  std::uint64_t next_sequence = 0;
  /// For each collection, its latest stamp.
  std::vector<std::optional<Instant>> stamps;
  /// For each derivation, how many reads it has given to its shards in turn.
  std::vector<std::uint64_t> round_robin_counts;
};

/// Use it on one thread. After a failure it is only fit to be destroyed.
class Simulation {
 public:
  /// Borrows `plan`.
  Simulation(const plan::Plan& plan, Options options);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Publishes one document from outside, as `Publisher` takes it. Nothing reads it before the
  /// next `settle`.
  Status publish(plan::CollectionId id, doc::Value document, const Origin& origin,
                 const std::optional<Instant>& own_stamp = {});
  /// The same for a whole transaction that is already combined, such as a test's `ingest`.
  Status publish(plan::CollectionId id, std::span<const schema::Combined> documents);

  /// Commits: runs rounds, and timers, until nothing is due at this instant.
  Status settle();
  /// These three settle first, then stop at every due time up to and including the target. A
  /// refused move has no location. If nothing has happened yet, `move_to` names the clock's start
  /// instead, which `run_until` never does.
  Status move_to(Instant target);
  Status run_until(Instant target);
  Status advance(Duration by);
  /// Moves the clock until no derivation in `scope` has a read pending, then has those give up the
  /// results that they hold, upstream first.
  Status drain(const plan::DerivationSet& scope);
  /// Saves every engine, or those of one derivation, and opens it again.
  Status restart(std::optional<plan::DerivationId> only = std::nullopt);

  /// Lets `work` run ahead of engines that answer late, and of shards that a `Crew` runs side by
  /// side. Otherwise each commit is collected before anything else happens. Observers hear of the
  /// same commits in the same order, only later, and of all by the time that this returns. If a
  /// commit in flight fails, so does this, in place of any later failure of `work`.
  Status with_commits_in_flight(FunctionRef<Status()> work);
  /// Waits for the commits in flight, for when someone is waiting for their output.
  Status collect_commits();

  const plan::Plan& plan() const { return plan_; }
  const Options& options() const { return options_; }
  const Clock& clock() const { return clock_; }
  const FieldWatch& fields() const { return fields_; }
  bool runs(plan::DerivationId id) const {
    return options_.running[id] && plan_.derivations[id].program;
  }
  bool has_published(plan::CollectionId id) const { return publisher_.stamps()[id].has_value(); }
  /// In this simulation, and not in a saved run that it continues.
  std::uint64_t published_count(plan::CollectionId id) const { return publisher_.count(id); }
  std::size_t pending_reads() const { return queues_.size(); }
  /// A queue for each transform that runs, in the order of derivations and then of transforms.
  const std::vector<ReadQueue>& queues() const { return queues_.all(); }
  Summary summary() const;
  /// The derivation that was last at work. After a failure, it is the one that failed.
  plan::DerivationId last_active() const { return last_active_; }
  /// Adds what windows have to say: of late rows, and of a clock that stood still.
  void report_windows(Diagnostics& notes, bool clock_stood_still) const;

  // The rest are for derivations that run, between transactions.

  /// The tables of all its shards, to be read only. Empty if its kind has none to show.
  Result<std::vector<sql::Database*>> state_of(plan::DerivationId id);
  /// The same without opening a shard that nothing has reached, so that looking changes nothing.
  /// An observer that keeps commits out of flight may call it on hearing of a commit or a move.
  /// For SQLite, anyone may, and even after a failure.
  Result<std::vector<sql::Database*>> state_of_open_shards(plan::DerivationId id);
  /// Runs a script on the shard that owns a shuffle key, given as an array, or on every shard if
  /// `key` is absent.
  Status seed_state(plan::DerivationId id, const sql::Script& script, doc::Value key);

  std::uint32_t shard_count(plan::DerivationId id) const;
  Result<Snapshot> snapshot();
  Result<std::string> save_shard(plan::DerivationId id, std::uint32_t shard);
  Status save_shard_to(plan::DerivationId id, std::uint32_t shard, OpenFile& file);
  /// These put a new simulation where a saved one stopped, `restore` first. Each transform's reads
  /// must come in the order of publication, and `queue` is one of `queues`.
  void restore(const Snapshot& snapshot);
  Status restore_shard(plan::DerivationId id, std::uint32_t shard, const OpenFile& saved);
  Status restore_read(const ReadQueue& queue, PendingRead read);

 private:
  /// A commit that observers have yet to hear of.
  struct InFlight {
    plan::DerivationId derivation;
    Instant at;
    std::size_t reads;
    std::size_t outside_reads;
    /// Set if it is collected and published already, and only waits for its turn to be told.
    std::optional<TransactionOutput> output;
  };

  RunningDerivation& running(plan::DerivationId id);
  RunningDerivation& start_running(plan::DerivationId id);
  Status run_round();
  Status run_transaction(const Round& round, std::span<ReadQueue* const> queues);
  Status choose_hands(const InFlight& transaction);
  Status commit(InFlight transaction);
  bool may_stay_in_flight(plan::DerivationId id);
  /// Whether any transform reads its collection.
  bool is_read(plan::DerivationId id) const;
  Status put_in_flight(InFlight transaction);
  Status land_oldest();
  Status tell_of(const InFlight& transaction, const TransactionOutput& output);
  Status publish_output(const InFlight& transaction, const TransactionOutput& output);
  Status restart_if_chosen(plan::DerivationId id);

  /// The most upstream derivation whose timer is due.
  std::optional<plan::DerivationId> due_timer();
  /// When a read or a timer next falls due, or `Instant::max()` if none will.
  Instant next_event();
  Status set_clock(Instant target);
  Status pass_time_until(Instant target);
  Status drain_reads(const plan::DerivationSet& scope);

  const plan::Plan& plan_;
  Options options_;
  Clock clock_;
  Audience audience_;
  RunContext context_;
  ReadQueues queues_;
  Publisher publisher_;
  FieldWatch fields_;
  /// Each is made on first use, so a test pays only for what it reaches.
  std::vector<std::unique_ptr<RunningDerivation>> derivations_;
  /// The running derivations that may have timers or hold results, upstream first.
  std::vector<plan::DerivationId> timed_;
  /// Set while the user moves the clock. A delayed read that runs then starts its hop count again,
  /// so a heartbeat can tick for a year without reaching --max-depth, while an endless drain does.
  bool in_explicit_move_ = false;
  plan::DerivationId last_active_ = 0;

  /// Set while commits may be in flight.
  std::unique_ptr<Crew> crew_;
  std::deque<InFlight> in_flight_;
  std::size_t reads_in_flight_ = 0;

  /// Scratch space, kept so that a transaction allocates nothing.
  std::vector<ReadQueue*> due_;
  TransactionOutput output_;
  TransactionOutput landing_;
};

}  // namespace flowsim::sim
