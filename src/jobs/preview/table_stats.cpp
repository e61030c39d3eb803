#include "jobs/preview/table_stats.hpp"

#include <algorithm>
#include <utility>

#include "data/sql/tables.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::preview {
namespace {

constexpr std::int64_t kBudgetOfACommit = 256;
/// What it costs to measure a table and each of its rows, beside their bytes.
constexpr std::int64_t kCostOfATable = 8192;
constexpr std::int64_t kCostOfARow = 64;

std::chrono::sys_days day_of(Instant instant) {
  return std::chrono::floor<std::chrono::days>(instant);
}

using TableLister = Result<std::vector<std::string>> (*)(sql::Database&);

Result<std::map<std::string, sql::TableSize>> measure_tables(
    const std::vector<sql::Database*>& shards, TableLister list) {
  std::map<std::string, sql::TableSize> sizes;
  for (sql::Database* shard : shards) {
    for (const std::string& table : TRY(list(*shard))) {
      const sql::TableSize size = TRY(sql::measure_table(*shard, table));
      sizes[table] = sizes[table] + size;
    }
  }
  return sizes;
}

}  // namespace

void TableStatsCounter::History::add(const sql::TableSize& change, Instant now) {
  growth = growth + change;
  highest = {std::max(highest.rows, growth.rows), std::max(highest.bytes, growth.bytes)};
  sql::TableSize& today = growth_by_day[day_of(now)];
  today = today + change;
}

Status TableStatsCounter::begin(sim::Simulation& simulation) {
  simulation_ = &simulation;
  tables_.resize(simulation.plan().derivations.size());
  for (plan::DerivationId id = 0; id < tables_.size(); ++id) {
    if (simulation.runs(id)) tables_[id].measured = TRY(measure_untold(id));
  }
  return {};
}

Status TableStatsCounter::on(const sim::TablesGrew& grew) {
  auto& histories = tables_[grew.reading.derivation].histories;
  for (const auto& [table, by] : grew.tables) histories[table].add(by, grew.reading.now);
  return {};
}

Status TableStatsCounter::on(const sim::Committed& commit) {
  Tables& tables = tables_[commit.derivation];
  if (!tables.may_need_measuring) return {};
  tables.has_run_since_measured = true;
  budget_ += kBudgetOfACommit;
  return budget_ > 0 ? catch_up(commit.derivation, commit.now) : Status{};
}

Status TableStatsCounter::on(const sim::ClockMoved& moved) {
  if (day_of(moved.from) == day_of(moved.to)) return {};
  for (plan::DerivationId id = 0; id < tables_.size(); ++id) TRY(catch_up(id, moved.from));
  return {};
}

bool TableStatsCounter::is_module(plan::DerivationId id) const {
  return simulation_->plan().derivations[id].module != nullptr;
}

Result<TableStatsCounter::Sizes> TableStatsCounter::measure_untold(plan::DerivationId id) {
  return measure_tables(TRY(simulation_->state_of_open_shards(id)),
                        is_module(id) ? sql::user_tables : sql::virtual_tables);
}

Status TableStatsCounter::catch_up(plan::DerivationId id, Instant now) {
  Tables& tables = tables_[id];
  if (!std::exchange(tables.has_run_since_measured, false)) return {};
  Sizes sizes = TRY(measure_untold(id));
  for (const auto& [table, size] : sizes) {
    sql::TableSize change = size - tables.measured[table];
    // A module has a row for each shard from the start, though only an open shard shows it.
    if (is_module(id)) change.rows = 0;
    tables.histories[table].add(change, now);
    budget_ -= kCostOfATable + kCostOfARow * size.rows + size.bytes;
  }
  tables.may_need_measuring = !sizes.empty();
  tables.measured = std::move(sizes);
  return {};
}

Result<std::vector<TableStats>> TableStatsCounter::finish() {
  std::vector<TableStats> stats;
  for (plan::DerivationId id = 0; id < tables_.size(); ++id) {
    if (!simulation_->runs(id)) continue;
    TRY(catch_up(id, simulation_->clock().now()));
    const auto shards = TRY(simulation_->state_of(id));
    for (const auto& [table, size] : TRY(measure_tables(shards, sql::user_tables))) {
      History& history = tables_[id].histories[table];
      std::erase_if(history.growth_by_day,
                    [](const auto& day) { return day.second == sql::TableSize{}; });
      stats.push_back({simulation_->plan().derivations[id].name, table, size,
                       size - history.growth + history.highest, history.growth,
                       std::move(history.growth_by_day)});
    }
  }
  return stats;
}

}  // namespace flowsim::preview
