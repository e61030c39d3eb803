#include "jobs/preview/report/sampler.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "data/sql/tables.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::report {
namespace {

/// The first samples are all kept, so that the charts are exact over the events that are listed.
constexpr std::size_t kExactSamples = 2500;
/// Those after them number between this and twice this, which is about a screen's width in pixels.
constexpr std::int64_t kFewestSpans = 500;
/// Counting rows takes a time in proportion to them, so it waits until they may be out by one part
/// in this many. No chart could show less.
constexpr std::uint64_t kRowPrecision = 1000;

Result<std::uint64_t> count_all_rows(const std::vector<sql::Database*>& shards) {
  std::uint64_t rows = 0;
  for (sql::Database* shard : shards) {
    for (const std::string& table : TRY(sql::user_tables(*shard))) {
      rows += TRY(sql::count_rows(*shard, table));
    }
  }
  return rows;
}

}  // namespace

void Sampler::look_at(sim::Simulation& simulation) {
  simulation_ = &simulation;
  const auto& derivations = simulation.plan().derivations;
  for (plan::DerivationId id = 0; id < derivations.size(); ++id) {
    const plan::Derivation& derivation = derivations[id];
    const bool is_sqlite = simulation.runs(id) && derivation.sqlite != nullptr;
    if (is_sqlite && derivation.program->traits().keeps_state) states_.push_back({id});
  }
}

Status Sampler::on(const sim::ClockMoved& move) {
  if (move.is_start) return {};
  most_pending_ = std::max<std::uint64_t>(most_pending_, simulation_->pending_reads());
  if (move.to < next_span_) return {};
  take_sample(move.from);
  if (samples_.size() > kExactSamples + 2 * kFewestSpans) widen_spans();
  next_span_ = kFirstInstant + (span_of(move.to) + 1) * span_;
  return {};
}

// A database that is opened again counts its changes from nothing.
Status Sampler::on(const sim::Restarted& restart) {
  for (State& state : states_) {
    if (state.derivation == restart.derivation) state.changes.reset();
  }
  return {};
}

void Sampler::take_sample(Instant at) {
  const std::uint64_t pending = simulation_->pending_reads();
  Sample& sample = samples_.emplace_back(
      Sample{at, pending, std::max(std::exchange(most_pending_, 0), pending)});
  for (const sim::ReadQueue& queue : simulation_->queues()) {
    sample.reads.push_back(queue.reads_made);
  }
  for (State& state : states_) {
    // This fails only for want of memory, and it is for the run to report that, not for its chart.
    static_cast<void>(recount(state));
    sample.rows.push_back(state.rows);
  }
}

Status Sampler::recount(State& state) const {
  const std::vector<sql::Database*> shards =
      TRY(simulation_->state_of_open_shards(state.derivation));
  std::int64_t changes = 0;
  for (const sql::Database* shard : shards) changes += shard->total_changes();
  const auto tolerated = static_cast<std::int64_t>(state.rows / kRowPrecision);
  if (state.changes && shards.size() == state.shards && changes - *state.changes <= tolerated) {
    return {};
  }
  const std::uint64_t rows = TRY(count_all_rows(shards));
  state = {state.derivation, rows, changes, shards.size()};
  return {};
}

// Keeps the last sample of each span, since its counts are those that hold until the next.
void Sampler::widen_spans() {
  span_ = (samples_.back().at - samples_[kExactSamples].at) / kFewestSpans + Duration{1};
  std::size_t kept = kExactSamples;
  for (std::size_t index = kept + 1; index < samples_.size(); ++index) {
    Sample& next = samples_[index];
    if (span_of(next.at) == span_of(samples_[kept].at)) {
      next.most_pending = std::max(next.most_pending, samples_[kept].most_pending);
    } else {
      ++kept;
    }
    if (kept != index) samples_[kept] = std::move(next);
  }
  samples_.resize(kept + 1);
}

void Sampler::finish(Counts& counts) {
  ASSERT(simulation_ != nullptr);
  sim::Simulation& simulation = *simulation_;
  for (State& state : states_) state.changes.reset();
  take_sample(simulation.clock().now());

  const std::vector<sim::ReadQueue>& queues = simulation.queues();
  const auto transform_of = [&](const sim::ReadQueue& queue) -> Transform& {
    return counts.transforms[graph_.transform(queue.derivation, queue.transform_index)];
  };
  for (const Sample& sample : samples_) {
    counts.times.push_back(sample.at);
    counts.pending_reads.push_back(sample.pending);
    counts.most_pending_reads.push_back(sample.most_pending);
    for (std::size_t i = 0; i < queues.size(); ++i) {
      transform_of(queues[i]).reads_so_far.push_back(sample.reads[i]);
    }
    for (std::size_t i = 0; i < states_.size(); ++i) {
      counts.collections[graph_.target(states_[i].derivation)].state_rows.push_back(sample.rows[i]);
    }
  }
  for (const sim::ReadQueue& queue : queues) transform_of(queue).pending = queue.reads.size();
  for (plan::CollectionId id = 0; id < simulation.plan().collections.size(); ++id) {
    if (const auto index = graph_.collection(id)) {
      counts.collections[*index].documents = simulation.published_count(id);
    }
  }
}

}  // namespace flowsim::report
