#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/input/intake.hpp"

namespace flowsim::sim {

struct FeedOptions {
  std::vector<InputFile> files;
  IntakeOptions intake;
  Limits limits;
  /// How long to wait for a silent pipe, by the wall clock.
  std::optional<Duration> timeout;
};

/// All the input of a run, as one sequence of events. Files play in turn, except that files of
/// bare documents with time fields are merged by time, ties going to the earlier file.
class alignas(kCacheLinePair) Feed final : private Waiter {
 public:
  /// Opens every file. Borrows `plan`. The origins of its events point into the feed.
  static Result<std::unique_ptr<Feed>> open(const plan::Plan& plan, FeedOptions options);

  /// Plays to the end, or until the sink has had enough.
  Status play(EventSink& sink);
  /// From any thread: ends the wait for a pipe.
  void interrupt() const;

  /// The bytes of all the files, unless one is a pipe.
  std::optional<std::uint64_t> size() const;

 private:
  explicit Feed(FeedOptions options);

  Result<bool> wait_for(int descriptor) override;
  /// False once the sink has had enough.
  Result<bool> play_merged(std::span<Intake> intakes);
  Result<bool> deliver(Event& event);
  Status advance(Intake& intake);

  FeedOptions options_;
  std::vector<Intake> intakes_;
  Descriptor interruption_;
  EventSink* sink_ = nullptr;
  std::uint64_t bytes_read_ = 0;
};

}  // namespace flowsim::sim
