#include "jobs/preview/stats.hpp"

#include "data/sql/tables.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::preview {
namespace {

Result<std::vector<TableSize>> table_sizes(sim::Simulation& simulation) {
  std::vector<TableSize> sizes;
  const plan::Plan& plan = simulation.plan();
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    if (!simulation.runs(id)) continue;
    std::map<std::string, std::int64_t> rows_by_table;
    for (sql::Database* shard : TRY(simulation.state_of(id))) {
      for (const std::string& table : TRY(sql::user_tables(*shard))) {
        rows_by_table[table] += TRY(sql::count_rows(*shard, table));
      }
    }
    for (const auto& [table, rows] : rows_by_table) {
      sizes.push_back({plan.derivations[id].name, table, rows});
    }
  }
  return sizes;
}

}  // namespace

void StatsCounter::after_read(const sim::Read& read, const sim::ReadEffect& effect) {
  TransformStats& totals = by_transform_[{read.derivation, read.transform}];
  totals.time += WallClock::now() - read_began_;
  ++totals.reads;
  totals.outputs += effect.documents_emitted;
  for (const auto& run : effect.statements) {
    if (run.scanned_whole_table) ++totals.full_scans;
  }
}

Result<Stats> StatsCounter::finish(sim::Simulation& simulation) {
  Stats stats{.tables = TRY(table_sizes(simulation)),
              .peak_pending_reads = simulation.queues().peak_size()};
  for (const sim::ReadQueue& queue : simulation.queues().all()) {
    TransformStats totals = by_transform_[{queue.derivation, queue.transform_index}];
    totals.derivation = simulation.plan().derivations[queue.derivation].name;
    totals.transform = queue.transform->name;
    stats.transforms.push_back(std::move(totals));
  }
  return stats;
}

}  // namespace flowsim::preview
