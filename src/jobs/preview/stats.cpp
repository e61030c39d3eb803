#include "jobs/preview/stats.hpp"

#include "sim/scheduler/simulation.hpp"

namespace flowsim::preview {

void StatsCounter::join(std::vector<sim::Observer*>& observers) {
  observers.push_back(this);
  observers.push_back(&tables_);
}

Status StatsCounter::begin(sim::Simulation& simulation) {
  const sim::Clock& clock = simulation.clock();
  if (!clock.can_start()) resumed_at_ = clock.now();
  return tables_.begin(simulation);
}

Status StatsCounter::on(const sim::Read& read) {
  TransformStats& totals = by_transform_[{read.reading.derivation, read.reading.transform}];
  totals.time += read.wall_time;
  ++totals.reads;
  totals.outputs += read.documents_emitted;
  for (const auto& run : read.statements) {
    if (run.scanned_whole_table) ++totals.full_scans;
  }
  return {};
}

Status StatsCounter::on(const sim::Committed& commit) {
  // The results of windows belong to no one read, so they count under the first transform.
  if (commit.unprompted > 0) by_transform_[{commit.derivation, 0}].outputs += commit.unprompted;
  return {};
}

Result<Stats> StatsCounter::finish(sim::Simulation& simulation) {
  const sim::Clock& clock = simulation.clock();
  Stats stats{.tables = TRY(tables_.finish()),
              .elapsed = clock.now() - resumed_at_.value_or(clock.state().start),
              .peak_pending_reads = simulation.summary().peak_pending_reads};
  for (const sim::ReadQueue& queue : simulation.queues()) {
    TransformStats totals = by_transform_[{queue.derivation, queue.transform_index}];
    totals.derivation = simulation.plan().derivations[queue.derivation].name;
    totals.transform = queue.transform->name;
    stats.transforms.push_back(std::move(totals));
  }
  return stats;
}

}  // namespace flowsim::preview
