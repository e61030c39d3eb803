#include "jobs/preview/clock_relay.hpp"

#include <algorithm>
#include <utility>

namespace flowsim::preview {

void ClockRelay::follow(const sim::Clock& clock, sim::PlayerCallbacks& callbacks) {
  clock_ = &clock;
  told_ = clock.now();
  callbacks.on_clock_moved = [this] { untold_.push_back(clock_->now()); };
  // Whatever reads the output through a pipe may have reads of its own that a move makes due.
  callbacks.on_idle = [this, then = std::move(callbacks.on_idle)]() -> Status {
    TRY(tell_of_moves_until(clock_->now()));
    return then ? then() : Status{};
  };
}

Status ClockRelay::on(const sim::Committed& commit) {
  TRY(tell_of_moves_until(commit.now));
  const bool is_shown = std::ranges::binary_search(scope_.shown, commit.derivation);
  return is_shown && !commit.documents.empty() ? tell_of_move(commit.now) : Status{};
}

Status ClockRelay::finish() {
  TRY(tell_of_moves_until(clock_->now()));
  // A drain moves the clock unasked.
  return clock_->now() == told_ ? Status{} : tell_of_move(clock_->now());
}

Status ClockRelay::tell_of_moves_until(Instant last) {
  for (; !untold_.empty() && untold_.front() <= last; untold_.pop_front()) {
    TRY(tell_of_move(untold_.front()));
  }
  return {};
}

Status ClockRelay::tell_of_move(Instant to) {
  const bool start_was_set = clock_->state().start_was_set;
  if (to == told_ && (has_told_ || !start_was_set)) return {};
  has_told_ = true;
  return sink_.on_clock({std::exchange(told_, to), to, start_was_set});
}

}  // namespace flowsim::preview
