#pragma once

#include <chrono>
#include <map>
#include <string>

#include "sim/scheduler/simulation.hpp"

namespace flowsim::cli {

/// Counts what each transform does, to show users where their SQL spends its time.
class Stats final : public sim::Observer {
 public:
  bool watches_reads() const override { return true; }
  void before_read(const sim::Read&) override { read_began_ = WallClock::now(); }
  void after_read(const sim::Read& read, const sim::ReadEffect& effect) override;
  void after_windows(plan::DerivationId id, Instant, std::uint64_t emitted) override {
    by_transform_[{id, 0}].outputs += emitted;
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
  WallClock::time_point read_began_;
};

}  // namespace flowsim::cli
