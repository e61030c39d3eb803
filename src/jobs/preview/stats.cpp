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
  Stats stats{.tables = TRY(table_sizes(simulation)),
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
