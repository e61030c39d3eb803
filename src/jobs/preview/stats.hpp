#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/result.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::sim {
class Simulation;
}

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

struct TableSize {
  std::string derivation;
  std::string table;
  /// Over all shards, at the end of the run.
  std::int64_t rows = 0;
};

/// What a run cost, to show users where their SQL spends its time and what state it keeps.
struct Stats {
  std::vector<TransformStats> transforms;
  std::vector<TableSize> tables;
  std::uint64_t peak_pending_reads = 0;
};

/// Gathers `Stats` as a simulation runs.
class StatsCounter final : public sim::Listener<sim::Read, sim::Committed> {
 public:
  Status on(const sim::Read& read) override;
  Status on(const sim::Committed& commit) override;

  /// Call it once the run is over.
  Result<Stats> finish(sim::Simulation& simulation);

 private:
  /// By derivation and position in it. The names are filled in by `finish`.
  std::map<std::pair<plan::DerivationId, std::size_t>, TransformStats> by_transform_;
};

}  // namespace flowsim::preview
