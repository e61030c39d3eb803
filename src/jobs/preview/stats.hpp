#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "jobs/preview/table_stats.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::preview {

struct TransformStats {
  std::string derivation;
  std::string transform;
  std::uint64_t reads = 0;
  std::uint64_t outputs = 0;
  /// How many times one of its statements went through a whole table.
  std::uint64_t full_scans = 0;
  /// By the wall clock, and so the one figure that differs from run to run.
  std::chrono::steady_clock::duration time{0};
};

/// What a run cost, to show users where their SQL spends its time and what state it keeps.
struct Stats {
  std::vector<TransformStats> transforms;
  std::vector<TableStats> tables;
  /// By the simulated clock.
  Duration elapsed{0};
  std::uint64_t peak_pending_reads = 0;
};

/// Gathers `Stats` as a simulation runs.
class StatsCounter final : public sim::Listener<sim::Read, sim::Committed> {
 public:
  /// Adds itself, and the counter of tables that it holds.
  void join(std::vector<sim::Observer*>& observers);
  /// Call it once saved state is resumed, and before anything runs. Borrows `simulation`.
  Status begin(sim::Simulation& simulation);

  Status on(const sim::Read& read) override;
  Status on(const sim::Committed& commit) override;

  /// Call it once the run is over.
  Result<Stats> finish(sim::Simulation& simulation);

 private:
  /// By derivation and position in it. The names are filled in by `finish`.
  std::map<std::pair<plan::DerivationId, std::size_t>, TransformStats> by_transform_;
  TableStatsCounter tables_;
  /// Unset if the run began at the clock's start.
  std::optional<Instant> resumed_at_;
};

}  // namespace flowsim::preview
