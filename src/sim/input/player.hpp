#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "sim/input/input_event.hpp"
#include "sim/input/stop.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::sim {

struct PlayerOptions {
  /// Commit after this many documents at most, unless it is 0.
  std::uint64_t commit_every = 0;
  /// flowctl's `--sessions`: how many transactions each session may commit. The derivations restart
  /// between sessions, and play stops after the last. A negative number sets no limit.
  std::deque<std::int64_t> sessions;
  /// The size of all the input, if it is known. It is only passed on to `on_progress`.
  std::optional<std::uint64_t> total_bytes;
  Stop stop;
  /// As in `Bookmark`.
  Duration head_start{0};
};

/// How far a replay has got.
struct PlayerProgress {
  std::uint64_t documents = 0;
  std::uint64_t bytes_read = 0;
  /// Unknown for a pipe.
  std::optional<std::uint64_t> total_bytes;
  /// By the simulated clock.
  Instant now;
};

/// What a player tells its caller on the way, always on the caller's thread. Any may be left empty.
/// A failure that one returns ends the replay.
struct PlayerCallbacks {
  /// Once, before any input is published, but after the input has had its chance to name the
  /// clock's start. What this publishes therefore comes first, and at that start.
  std::function<Status()> on_start;
  /// Before each event, so it must be quick.
  std::function<void(const PlayerProgress&)> on_progress;
  /// A pipe has nothing more for now. Observers have heard all that its input has led to so far.
  std::function<Status()> on_idle;
  /// After each transaction of the input, once observers have heard all that it led to. Setting
  /// this keeps commits from staying in flight.
  std::function<Status()> on_transaction;
  /// After each move of the clock that the input or an option asks for, naming its start included.
  /// Commits from before the move may still be in flight.
  std::function<void()> on_clock_moved;
  /// Once, at the end, if the stop is a pause.
  std::function<void(const Bookmark&)> on_pause;
};

/// Applies input to a simulation, and decides where its transactions end: at a commit line, before
/// the clock moves, at the end of a file, and after enough documents.
class Player final : public InputSink {
 public:
  /// Borrows `simulation`.
  Player(Simulation& simulation, PlayerOptions options, PlayerCallbacks callbacks)
      : simulation_{simulation}, options_{std::move(options)}, callbacks_{std::move(callbacks)} {}

  Result<bool> on_event(const InputEvent& event) override;
  Status on_idle() override;
  /// Calls `on_start` unless it has been called, which for input without events it has not.
  Status start(std::optional<Instant> first_time = std::nullopt);

  /// These move the clock as an option asks, before or after the input. A refusal has no location.
  Status move_to(Instant target) { return moved(simulation_.move_to(target)); }
  Status run_until(Instant target);
  Status advance(Duration by);
  /// Moves the clock to `target`, unless it is there already, or further.
  Status reach(Instant target);

  /// Whether the input ended at its `Stop`.
  bool has_stopped() const { return has_stopped_; }
  Bookmark bookmark() const { return {events_, moved_to_reach_}; }
  /// A note for each thing in the input that had less effect than the user may think.
  Diagnostics notes() const;
  /// How many it has published.
  std::uint64_t documents() const { return documents_; }
  bool timed_out() const { return timed_out_; }

 private:
  /// How often something happened, and the line where it first did.
  struct Tally {
    std::uint64_t count = 0;
    Origin first;

    void add(const Origin& origin) {
      if (count++ == 0) first = origin;
    }
  };

  Status apply(const InputEvent& event);
  Status publish(const InputEvent& event);
  Status follow_time_field(const InputEvent& event);
  Status move_clock(const InputEvent& event);
  Result<bool> stop_if_passing(const InputEvent& event);
  Status moved(Status status) const;
  Status commit();
  Status commit_if_open() { return uncommitted_ > 0 ? commit() : Status{}; }
  /// These two return false once the last session has committed all that it may. The first does so
  /// after the stop too.
  Result<bool> may_go_on() {
    if (has_stopped_) return false;
    return options_.sessions.empty() ? true : start_next_session_if_spent();
  }
  Result<bool> start_next_session_if_spent();

  Simulation& simulation_;
  PlayerOptions options_;
  PlayerCallbacks callbacks_;
  /// How many it has played. The one that it stops at is not among them.
  std::uint64_t events_ = 0;
  bool has_stopped_ = false;
  /// How far the clock has moved to reach the stop's instant.
  Duration moved_to_reach_{0};
  std::uint64_t documents_ = 0;
  /// How many documents the open transaction has.
  std::uint64_t uncommitted_ = 0;
  /// Documents whose time the clock had already passed.
  Tally past_;
  std::map<plan::CollectionId, Tally> dropped_;
  bool timed_out_ = false;
  /// The input was empty if it had the first of these without the second.
  bool saw_end_of_file_ = false;
  bool saw_other_event_ = false;
};

}  // namespace flowsim::sim
