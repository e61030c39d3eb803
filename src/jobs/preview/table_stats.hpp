#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "data/sql/table_size.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::sim {
class Simulation;
}

namespace flowsim::preview {

/// Sizes are over all shards.
struct TableStats {
  std::string derivation;
  std::string table;
  sql::TableSize at_end;
  /// The most rows that it held between two reads, and the most bytes, perhaps at another time.
  sql::TableSize peak;
  /// Over the whole run, and on each day of UTC on which it changed.
  sql::TableSize growth;
  std::map<std::chrono::sys_days, sql::TableSize> growth_by_day;
};

/// Follows the size of each table through a run, at a cost that does not grow with the table.
///
/// SQLite tells of each row that changes in an ordinary table, so those are followed exactly, by
/// adding up the changes. Nothing tells of a virtual table or of a module's state, which have to be
/// measured whole. That is done at the end of each day, and after as many commits as a budget
/// allows: all of them in a small run, and a sample in a large one.
class TableStatsCounter final
    : public sim::Listener<sim::TablesGrew, sim::Committed, sim::ClockMoved> {
 public:
  /// Call it once saved state is resumed, and before anything runs. Borrows `simulation`.
  Status begin(sim::Simulation& simulation);

  Status on(const sim::TablesGrew& grew) override;
  Status on(const sim::Committed& commit) override;
  Status on(const sim::ClockMoved& moved) override;

  Result<std::vector<TableStats>> finish();

 private:
  /// Sizes here are relative to the one at the start, which is worked out only at the end.
  struct History {
    sql::TableSize growth;
    sql::TableSize highest;
    std::map<std::chrono::sys_days, sql::TableSize> growth_by_day;

    void add(const sql::TableSize& change, Instant now);
  };
  using Sizes = std::map<std::string, sql::TableSize>;

  struct Tables {
    std::map<std::string, History, std::less<>> histories;
    /// Cleared once the derivation has run, and turns out to have no table that must be measured.
    bool may_need_measuring = true;
    bool has_run_since_measured = false;
    Sizes measured;
  };

  bool is_module(plan::DerivationId id) const;
  /// Measures those that nothing tells of, in the shards that are open.
  Result<Sizes> measure_untold(plan::DerivationId id);
  Status catch_up(plan::DerivationId id, Instant now);

  sim::Simulation* simulation_ = nullptr;
  /// For each derivation.
  std::vector<Tables> tables_;
  /// How many bytes it may yet measure. Each commit earns a little more.
  std::int64_t budget_ = std::int64_t{64} << 20;
};

}  // namespace flowsim::preview
