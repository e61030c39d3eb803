#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "jobs/preview/report/graph.hpp"
#include "jobs/preview/report/recording.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::sim {
class Simulation;
}

namespace flowsim::report {

/// Follows a run's counts from start to end, in little memory and almost no time.
///
/// It hears of no document or read. It looks at the simulation as the clock moves on from an
/// instant, when all that was due there is done. At first it looks at every move. Later it cuts
/// time into spans and looks as the clock leaves each, and it widens the spans whenever they grow
/// too many.
class Sampler final : public sim::Listener<sim::ClockMoved, sim::Restarted> {
 public:
  /// Borrows `graph`.
  explicit Sampler(const Graph& graph) : graph_{graph} {}

  bool allows_commits_in_flight() const override { return true; }
  /// Must come before any event. Borrows `simulation` until `finish`.
  void look_at(sim::Simulation& simulation);
  /// Takes a last look, even if the run has failed, and adds all that it saw to `counts`.
  void finish(Counts& counts);

 private:
  struct Sample {
    Instant at;
    std::uint64_t pending = 0;
    std::uint64_t most_pending = 0;
    /// One for each of the simulation's queues, and for each of `states_`.
    std::vector<std::uint64_t> reads;
    std::vector<std::uint64_t> rows;
  };
  /// The tables of one SQLite derivation, as they were last counted.
  struct State {
    plan::DerivationId derivation = 0;
    std::uint64_t rows = 0;
    /// How many rows had ever been changed, and on how many shards. Empty if it must be recounted.
    std::optional<std::int64_t> changes;
    std::size_t shards = 0;
  };

  Status on(const sim::ClockMoved& move) override;
  Status on(const sim::Restarted& restart) override;
  void take_sample(Instant at);
  Status recount(State& state) const;
  void widen_spans();
  std::int64_t span_of(Instant instant) const { return (instant - kFirstInstant) / span_; }

  const Graph& graph_;
  sim::Simulation* simulation_ = nullptr;
  std::vector<State> states_;
  std::vector<Sample> samples_;
  Duration span_{1};
  /// The start of the span after the one that the clock is in.
  Instant next_span_ = Instant::min();
  /// Since the last sample.
  std::uint64_t most_pending_ = 0;
};

}  // namespace flowsim::report
