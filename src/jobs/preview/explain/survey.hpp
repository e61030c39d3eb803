#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "jobs/preview/explain/question.hpp"
#include "jobs/preview/explain/selection.hpp"
#include "jobs/preview/explain/tape.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::explain {

/// The first of the two replays, which finds out what the second must record.
///
/// Until a document is published under the key, any read may turn out to have led to it. So this
/// notes a few numbers for every one, on a tape: which read followed which under a shuffle key,
/// which emitted what, and what that was published as. Read from the end, the tape gives each
/// effect before its causes, so one pass over it follows every line of descent back to the input.
class Survey final
    : public sim::Listener<sim::ReadBegan, sim::RowWindowed, sim::Emitted, sim::Published> {
 public:
  /// Borrows both.
  Survey(const plan::Plan& plan, const Question& question) : plan_{plan}, question_{question} {}

  bool allows_commits_in_flight() const override { return true; }
  /// Call it once, when the replay has ended or failed.
  Result<Selection> select();
  /// The first key that the first shown derivation published, as JSON. Empty if it published none.
  const std::string& sample_key() const { return sample_key_; }

 private:
  /// A hash of a derivation, with one of its shuffle keys or its windows' groups.
  using GroupHash = std::uint64_t;

  // What the tape holds.
  struct KeyedRead {
    sim::ReadName read;
    GroupHash shuffle_key;
  };
  struct WindowRow {
    sim::ReadName read;
    GroupHash group;
    Instant time;
    Instant too_late_until;
  };
  struct Cause {
    sim::ReadName read;
    sim::OutputName output;
  };
  struct WindowResult {
    GroupHash group;
    Instant start;
    Instant end;
    sim::OutputName output;
  };
  struct Publication {
    std::uint64_t sequence;
    sim::OutputName output;
  };
  class Backtrack;

  Status on(const sim::ReadBegan& began) override;
  Status on(const sim::RowWindowed& windowed) override;
  Status on(const sim::Emitted& emitted) override;
  Status on(const sim::Published& published) override;

  const plan::Plan& plan_;
  const Question& question_;
  Tape<KeyedRead, WindowRow, Cause, WindowResult, Publication> tape_;
  /// What was published under the key.
  std::vector<sim::OutputName> found_;
  /// Until something is: the latest reads that met the key, and how many came before them.
  std::deque<sim::ReadName> met_;
  std::uint64_t met_before_ = 0;
  std::string sample_key_;
};

}  // namespace flowsim::explain
