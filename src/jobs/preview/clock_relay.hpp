#pragma once

#include <deque>

#include "jobs/preview/scope.hpp"
#include "jobs/preview/sink.hpp"
#include "sim/input/player.hpp"
#include "sim/scheduler/clock.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::preview {

/// Tells a sink how the clock moves, so that it can write output that replays as the run went. That
/// takes each move that was asked for, and each stop on the way at which something shown was
/// published.
///
/// The clock may run ahead of commits that are in flight, so a move waits here until the commits
/// before it have been heard of. This must hear of a commit before its documents reach the sink.
class ClockRelay final : public sim::Listener<sim::Committed> {
 public:
  /// Borrows `scope` and `sink`.
  ClockRelay(const Scope& scope, Sink& sink) : scope_{scope}, sink_{sink} {}

  /// Call it before anything runs. It borrows `clock`, and adds itself to `callbacks`.
  void follow(const sim::Clock& clock, sim::PlayerCallbacks& callbacks);
  Status on(const sim::Committed& commit) override;
  /// Tells of the moves after the last commit.
  Status finish();

 private:
  Status tell_of_moves_until(Instant last);
  Status tell_of_move(Instant to);

  const Scope& scope_;
  Sink& sink_;
  const sim::Clock* clock_ = nullptr;
  /// Where the moves went that the sink has yet to hear of.
  std::deque<Instant> untold_;
  /// Where the sink takes the clock to be. It cannot know a start that was set until it is told.
  Instant told_;
  bool has_told_ = false;
};

}  // namespace flowsim::preview
