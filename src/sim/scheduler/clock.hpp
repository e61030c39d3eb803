#pragma once

#include "base/result.hpp"
#include "base/time.hpp"

namespace flowsim::sim {

/// The simulated clock. It moves only when told, and never backwards.
class Clock {
 public:
  /// Everything that a saved run keeps of it.
  struct State {
    Instant start;
    Instant now;
    /// Someone named the start. Otherwise it is 1970, and means nothing.
    bool start_was_set = false;
    /// A document was published or the clock moved, so the start can no longer be named.
    bool in_use = false;
  };

  Instant now() const { return state_.now; }
  const State& state() const { return state_; }
  void restore(const State& state) { state_ = state; }

  bool can_start() const { return !state_.start_was_set && !state_.in_use; }
  void start_at(Instant start) { state_ = {start, start, true, false}; }
  void mark_in_use() { state_.in_use = true; }

  /// Whether a user may move it to a named instant. Failures have no location.
  Status check_target(Instant target) const;
  /// Where it would be after `by`.
  Result<Instant> target_after(Duration by) const;

  void move_to(Instant target) {
    ASSERT(target >= state_.now);
    state_.now = target;
    state_.in_use = true;
  }

 private:
  State state_;
};

/// The warning for a window whose rows all have one time.
Diagnostic clock_never_moved(Location window);

}  // namespace flowsim::sim
