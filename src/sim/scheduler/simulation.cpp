#include "sim/scheduler/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace flowsim::sim {
namespace {

/// Enough that a child process is never idle, and few enough to take little memory.
constexpr std::size_t kMostReadsInFlight = 4096;
/// A transaction that must be waited for is worth sharing among threads only past this many reads.
constexpr std::size_t kReadsWorthSharing = 32;

}  // namespace

Simulation::Simulation(const plan::Plan& plan, Options options)
    : plan_{plan},
      options_{std::move(options)},
      audience_{options_.observers},
      context_{plan, options_, clock_, audience_},
      queues_{plan, options_.running},
      publisher_{plan, clock_, options_.order, audience_, queues_},
      derivations_(plan.derivations.size()) {
  MemoryMeter::of_this_thread().set_limit(options_.limits.memory_bytes);
  for (const plan::DerivationId id : plan.upstream_first()) {
    if (runs(id) && plan.derivations[id].program->traits().has_timers) timed_.push_back(id);
  }
}

RunningDerivation& Simulation::running(plan::DerivationId id) {
  last_active_ = id;
  return derivations_[id] ? *derivations_[id] : start_running(id);
}

[[gnu::noinline]] RunningDerivation& Simulation::start_running(plan::DerivationId id) {
  ASSERT(runs(id));
  derivations_[id] = std::make_unique<RunningDerivation>(context_, id, fields_);
  return *derivations_[id];
}

Status Simulation::publish(plan::CollectionId id, doc::Value document, const Origin& origin,
                           const std::optional<Instant>& own_stamp) {
  clock_.mark_in_use();
  // A commit in flight may hold earlier documents of this collection, which are stamped first.
  if (!in_flight_.empty() && plan_.derivation_of(id)) TRY(collect_commits());
  return publisher_.publish(id, document, origin, own_stamp);
}

Status Simulation::publish(plan::CollectionId id, std::span<const schema::Combined> documents) {
  TRY(collect_commits());
  if (!documents.empty()) clock_.mark_in_use();
  return publisher_.publish(id, documents, clock_.now(), std::nullopt);
}

Status Simulation::settle() {
  while (true) {
    if (queues_.next_due().value_or(Instant::max()) <= clock_.now()) {
      TRY(run_round());
    } else if (const auto id = due_timer()) {
      TRY(running(*id).fire_timer());
      TRY(commit({*id, clock_.now()}));
    } else {
      return {};
    }
  }
}

// What a round publishes is numbered from its cutoff up, and so waits for the next round.
Status Simulation::run_round() {
  const Round round{plan_, options_, clock_.now(), publisher_.next_sequence()};
  queues_.take_due(clock_.now(), due_);
  for (auto first = due_.begin(); first != due_.end();) {
    const auto last = std::find_if(first, due_.end(), [&](const ReadQueue* queue) {
      return queue->derivation != (*first)->derivation;
    });
    TRY(run_transaction(round, {first, last}));
    first = last;
  }
  queues_.put_back(due_);
  return {};
}

Status Simulation::run_transaction(const Round& round, std::span<ReadQueue* const> queues) {
  const plan::DerivationId id = queues.front()->derivation;
  RunningDerivation& derivation = running(id);
  InFlight transaction{id, clock_.now()};
  ReadQueue* queue = round.next(queues);
  ASSERT(queue != nullptr);
  do {
    PendingRead read = queues_.pop(*queue);
    if (in_explicit_move_ && queue->transform->read_delay > Duration{0}) read.message.depth = 0;
    ++transaction.reads;
    if (queue->transform->source != plan_.derivations[id].collection) ++transaction.outside_reads;
    if (crew_) TRY(choose_hands(transaction));
    TRY(derivation.read(queue->transform_index, std::move(read)));
    queue = round.next(queues);
  } while (queue != nullptr && !options_.commits_each_read && !round.commits_before(*queue));
  return commit(std::move(transaction));
}

// Whether the crew gets the next read of a transaction, or this thread makes it at once.
Status Simulation::choose_hands(const InFlight& transaction) {
  RunningDerivation& derivation = *derivations_[transaction.derivation];
  // A module has its processes, and a timer is asked for after every commit.
  if (derivation.traits().answers_late || derivation.traits().has_timers) return {};
  // Even a lone shard gains if nothing waits for it: scheduling and printing then go on beside it.
  const bool gains = !is_read(transaction.derivation) ||
                     (derivation.shard_count() > 1 && transaction.reads > kReadsWorthSharing);
  const bool hands_over = crew_->takes_next_read() && gains && !audience_.wants_detail();
  if (!hands_over && derivation.is_with_crew()) {
    TRY(collect_commits());
    TRY(crew_->finish());
  }
  running(transaction.derivation).hand_to(hands_over ? crew_.get() : nullptr);
  return {};
}

Status Simulation::commit(InFlight transaction) {
  const plan::DerivationId id = transaction.derivation;
  RunningDerivation& derivation = running(id);
  TRY(derivation.commit());
  if (may_stay_in_flight(id)) return put_in_flight(std::move(transaction));

  output_.clear();
  TRY(derivation.collect(output_));
  if (in_flight_.empty()) {
    TRY(tell_of(transaction, output_));
    TRY(publish_output(transaction, output_));
    return options_.choices ? restart_if_chosen(id) : Status{};
  }
  // Its readers need the output now, but observers must hear of the earlier commits first.
  transaction.output = output_;
  TRY(put_in_flight(transaction));
  return publish_output(transaction, output_);
}

// Publishing a document numbers it, and those numbers order the reads. So a commit can wait only
// if no transform reads its collection at all, whatever the delay.
bool Simulation::may_stay_in_flight(plan::DerivationId id) {
  const RunningDerivation& derivation = running(id);
  const bool is_late = derivation.traits().answers_late || derivation.is_with_crew();
  return crew_ != nullptr && is_late && audience_.allows_commits_in_flight() && !is_read(id);
}

bool Simulation::is_read(plan::DerivationId id) const {
  return !queues_.readers_of(plan_.derivations[id].collection).empty();
}

Status Simulation::put_in_flight(InFlight transaction) {
  // A timer's transaction has no reads, and must count for something.
  transaction.reads = std::max<std::size_t>(transaction.reads, 1);
  reads_in_flight_ += transaction.reads;
  in_flight_.push_back(std::move(transaction));
  const auto must_land = [&] {
    const InFlight& oldest = in_flight_.front();
    // Output that is ready only takes up memory.
    return reads_in_flight_ > kMostReadsInFlight || oldest.output ||
           derivations_[oldest.derivation]->has_commit_from_crew();
  };
  while (in_flight_.size() > 1 && must_land()) TRY(land_oldest());
  return {};
}

Status Simulation::land_oldest() {
  InFlight oldest = std::move(in_flight_.front());
  in_flight_.pop_front();
  reads_in_flight_ -= oldest.reads;
  const auto land = [&]() -> Status {
    if (oldest.output) return tell_of(oldest, *oldest.output);
    landing_.clear();
    TRY(running(oldest.derivation).collect(landing_));
    TRY(tell_of(oldest, landing_));
    return publish_output(oldest, landing_);
  };
  Status landed = land();
  // A run that had not gone ahead would have stopped here, and never made the later commits.
  if (!landed) in_flight_.clear();
  return landed;
}

Status Simulation::collect_commits() {
  while (!in_flight_.empty()) TRY(land_oldest());
  return {};
}

Status Simulation::with_commits_in_flight(FunctionRef<Status()> work) {
  ASSERT(!crew_);
  // Chaos may restart after any commit, and has its shards draw on one sequence of random numbers.
  if (options_.choices != nullptr || options_.shards_share_random) return work();
  crew_ = std::make_unique<Crew>(options_);
  Status worked = work();
  Status collected = collect_commits();
  for (const auto& derivation : derivations_) {
    if (derivation) derivation->hand_to(nullptr);
  }
  crew_.reset();
  TRY(std::move(collected));
  return worked;
}

Status Simulation::tell_of(const InFlight& transaction, const TransactionOutput& output) {
  return audience_.tell(Committed{transaction.derivation, transaction.at, output.documents,
                                  transaction.outside_reads, output.unprompted});
}

Status Simulation::publish_output(const InFlight& transaction, const TransactionOutput& output) {
  if (output.documents.empty()) return {};
  clock_.mark_in_use();
  const plan::CollectionId collection = plan_.derivations[transaction.derivation].collection;
  return publisher_.publish(collection, output.documents, transaction.at, transaction.derivation);
}

Status Simulation::restart_if_chosen(plan::DerivationId id) {
  const auto describe = [&](std::size_t) {
    return fmt::format("{} restarts after a commit at {}", plan_.derivations[id].name,
                       format_instant(clock_.now()));
  };
  const Choice restart{Choice::Kind::Restart, id, running(id).reads(), 2};
  return options_.choices->choose(restart, describe) != 0 ? running(id).restart() : Status{};
}

std::optional<plan::DerivationId> Simulation::due_timer() {
  for (const plan::DerivationId id : timed_) {
    if (running(id).next_timer().value_or(Instant::max()) <= clock_.now()) return id;
  }
  return std::nullopt;
}

Instant Simulation::next_event() {
  Instant next = queues_.next_due().value_or(Instant::max());
  for (const plan::DerivationId id : timed_) {
    next = std::min(next, running(id).next_timer().value_or(next));
  }
  return next;
}

Status Simulation::set_clock(Instant target) {
  const Instant from = clock_.now();
  clock_.move_to(target);
  return from == target ? Status{} : audience_.tell(ClockMoved{from, target, false});
}

Status Simulation::move_to(Instant target) {
  if (!clock_.can_start()) return run_until(target);
  const Instant from = clock_.now();
  clock_.start_at(target);
  return audience_.tell(ClockMoved{from, target, true});
}

Status Simulation::run_until(Instant target) {
  TRY(settle());
  TRY(clock_.check_target(target));
  return pass_time_until(target);
}

Status Simulation::advance(Duration by) {
  TRY(settle());
  return pass_time_until(TRY(clock_.target_after(by)));
}

Status Simulation::pass_time_until(Instant target) {
  // A timer may need no input, so its engine cannot wait for a read to open it.
  for (const plan::DerivationId id : timed_) TRY(running(id).shard(0));
  in_explicit_move_ = true;
  for (Instant next = next_event(); next <= target; next = next_event()) {
    TRY(set_clock(next));
    TRY(settle());
  }
  in_explicit_move_ = false;
  return set_clock(target);
}

Status Simulation::drain(const plan::DerivationSet& scope) {
  // Results that one derivation gives up may open windows in another, and delayed reads too.
  while (true) {
    TRY(drain_reads(scope));
    const auto holder = std::find_if(timed_.begin(), timed_.end(), [&](plan::DerivationId id) {
      return scope[id] && running(id).holds_results();
    });
    if (holder == timed_.end()) return {};
    TRY(running(*holder).drain());
    TRY(commit({*holder, clock_.now()}));
  }
}

Status Simulation::drain_reads(const plan::DerivationSet& scope) {
  const auto is_awaited = [&](const ReadQueue& queue) {
    return scope[queue.derivation] && !queue.reads.empty();
  };
  TRY(settle());
  while (std::any_of(queues().begin(), queues().end(), is_awaited)) {
    TRY(set_clock(TRY(clock_.target_after(next_event() - clock_.now()))));
    TRY(settle());
  }
  return {};
}

Status Simulation::restart(std::optional<plan::DerivationId> only) {
  TRY(collect_commits());
  for (plan::DerivationId id = 0; id < derivations_.size(); ++id) {
    if (derivations_[id] && only.value_or(id) == id) TRY(running(id).restart());
  }
  return {};
}

Summary Simulation::summary() const {
  const auto holds_results = [](const auto& one) { return one && one->holds_results(); };
  return {.pending_reads = queues_.size(),
          .peak_pending_reads = queues_.peak_size(),
          .next_due = queues_.next_due(),
          .holds_results = std::any_of(derivations_.begin(), derivations_.end(), holds_results),
          .ignored_time_bounds = publisher_.ignored_time_bounds()};
}

void Simulation::report_windows(Diagnostics& notes, bool clock_stood_still) const {
  for (const plan::DerivationId id : timed_) {
    if (derivations_[id]) derivations_[id]->report_windows(notes, clock_stood_still);
  }
}

Result<std::vector<sql::Database*>> Simulation::state_of(plan::DerivationId id) {
  TRY(collect_commits());
  for (std::uint32_t shard = 0; shard < shard_count(id); ++shard) TRY(running(id).shard(shard));
  return state_of_open_shards(id);
}

Result<std::vector<sql::Database*>> Simulation::state_of_open_shards(plan::DerivationId id) {
  if (!derivations_[id]) return std::vector<sql::Database*>{};
  ASSERT(in_flight_.empty() || !derivations_[id]->traits().answers_late);
  return derivations_[id]->state_of_open_shards();
}

Status Simulation::seed_state(plan::DerivationId id, const sql::Script& script, doc::Value key) {
  TRY(collect_commits());
  RunningDerivation& derivation = running(id);
  for (std::uint32_t shard = 0; shard < derivation.shard_count(); ++shard) {
    if (key && shard != derivation.shard_owning(key)) continue;
    TRY(TRY(derivation.shard(shard))->seed(script, clock_.now()));
  }
  return {};
}

std::uint32_t Simulation::shard_count(plan::DerivationId id) const {
  ASSERT(runs(id));
  return plan_.derivations[id].program->traits().runs_on_one_shard ? 1 : options_.shards_of(id);
}

Result<Snapshot> Simulation::snapshot() {
  TRY(collect_commits());
  Snapshot taken{clock_.state(), publisher_.next_sequence(), publisher_.stamps()};
  for (const auto& derivation : derivations_) {
    taken.round_robin_counts.push_back(derivation ? derivation->round_robin_count() : 0);
  }
  return taken;
}

Result<std::string> Simulation::save_shard(plan::DerivationId id, std::uint32_t shard) {
  TRY(collect_commits());
  return TRY(running(id).shard(shard))->save();
}

Status Simulation::save_shard_to(plan::DerivationId id, std::uint32_t shard, OpenFile& file) {
  TRY(collect_commits());
  return TRY(running(id).shard(shard))->save_to(file);
}

void Simulation::restore(const Snapshot& snapshot) {
  ASSERT(clock_.can_start() && snapshot.round_robin_counts.size() == derivations_.size());
  clock_.restore(snapshot.clock);
  publisher_.restore(snapshot.next_sequence, snapshot.stamps);
  for (plan::DerivationId id = 0; id < derivations_.size(); ++id) {
    if (runs(id)) running(id).set_round_robin_count(snapshot.round_robin_counts[id]);
  }
}

Status Simulation::restore_shard(plan::DerivationId id, std::uint32_t shard,
                                 const OpenFile& saved) {
  return running(id).resume(shard, saved);
}

Status Simulation::restore_read(const ReadQueue& queue, PendingRead read) {
  return publisher_.requeue(queues_.find(queue), std::move(read));
}

}  // namespace flowsim::sim
