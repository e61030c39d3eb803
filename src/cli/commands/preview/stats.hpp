#pragma once

#include <chrono>
#include <map>
#include <string>

#include "sim/scheduler/simulation.hpp"

namespace flowsim::cli {

/// Counts what each transform does, to show users where their SQL spends its time.
class Stats final : public sim::Listener<sim::Read, sim::Committed> {
 public:
  Status on(const sim::Read& read) override;
  Status on(const sim::Committed& commit) override {
    if (commit.unprompted > 0) by_transform_[{commit.derivation, 0}].outputs += commit.unprompted;
    return {};
  }

  /// The transforms, the rows in each table, and the peak of pending reads.
  Result<std::string> render(sim::Simulation& simulation);

 private:
  using WallClock = std::chrono::steady_clock;
  struct Totals {
    std::uint64_t reads = 0;
    std::uint64_t outputs = 0;
    std::uint64_t full_scans = 0;
    WallClock::duration time{0};
  };

  std::string render_transforms(sim::Simulation& simulation);

  std::map<std::pair<plan::DerivationId, std::size_t>, Totals> by_transform_;
};

}  // namespace flowsim::cli
