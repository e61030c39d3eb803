#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>

#include "sim/input/event.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::sim {

struct PlayerOptions {
  /// Commit after this many documents at most, unless it is 0.
  std::uint64_t commit_every = 0;
  /// flowctl's budgets of transactions, with a restart after each. A negative one has no end.
  std::deque<std::int64_t> sessions;
};

/// Applies input to a simulation, and decides where its transactions end.
class Player : public EventSink {
 public:
  /// Borrows `simulation`.
  Player(Simulation& simulation, PlayerOptions options)
      : simulation_{simulation}, options_{std::move(options)} {}

  Result<bool> on_event(const Event& event) override;
  Status on_idle() override { return {}; }

  /// Adds a note for each thing in the input that had less effect than the user may think.
  void report(Diagnostics& notes) const;
  std::uint64_t documents() const { return documents_; }
  bool timed_out() const { return timed_out_; }

 protected:
  /// Each transaction of the input, once everything that it set off has run.
  virtual Status on_transaction() { return {}; }

 private:
  struct Tally {
    std::uint64_t count = 0;
    Origin first;

    void add(const Origin& origin) {
      if (count++ == 0) first = origin;
    }
  };

  Status apply(const Event& event);
  Status publish(const Event& event);
  Status follow_time_field(const Event& event);
  Status move_clock(const Event& event);
  Status commit();
  Status commit_if_open() { return uncommitted_ > 0 ? commit() : Status{}; }
  /// False once the last session has used its budget.
  Result<bool> has_budget() { return options_.sessions.empty() ? true : enter_session(); }
  Result<bool> enter_session();

  Simulation& simulation_;
  PlayerOptions options_;
  std::uint64_t documents_ = 0;
  std::uint64_t uncommitted_ = 0;
  Tally past_;
  std::map<plan::CollectionId, Tally> dropped_;
  bool timed_out_ = false;
  bool has_read_file_ = false;
  bool has_read_entry_ = false;
};

}  // namespace flowsim::sim
