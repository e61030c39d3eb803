#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/os.hpp"
#include "sim/input/document_checker.hpp"
#include "sim/input/stop.hpp"

namespace flowsim::sim {

struct MergedInputOptions {
  std::vector<InputFile> files;
  CheckerOptions checker;
  Limits limits;
  /// How long to wait for a silent pipe, by the wall clock.
  std::optional<Duration> timeout;
  Stop stop;
  /// The events before this are left out.
  Bookmark from;
};

/// All the input of a run, as one sequence of events. Files play in turn, except that files of
/// bare documents with time fields are merged by time, ties going to the earlier file.
class alignas(kCacheLinePair) MergedInput final : private Waiter {
 public:
  /// Opens every file. Borrows `plan`. The origins of its events point at file names that it owns,
  /// so it must outlive whatever keeps one.
  static Result<std::unique_ptr<MergedInput>> open(const plan::Plan& plan,
                                                   MergedInputOptions options);

  /// Plays to the end, or until the sink wants no more. Call it only once.
  Status play(InputSink& sink);
  /// Ends the wait for a pipe, now and from now on. It may be called from any thread.
  void interrupt() const;

  /// The bytes of all the files, unless one is a pipe.
  std::optional<std::uint64_t> size() const;
  const MergedInputOptions& options() const { return options_; }

 private:
  explicit MergedInput(MergedInputOptions options);

  Result<bool> wait_for(int descriptor) override;
  /// Whether the file at `index` exists, and is one that is merged with its like by time.
  bool merges_by_time(std::size_t index) const;
  /// Plays these files together. This and `deliver` return false once the sink wants no more.
  Result<bool> play_merged(std::span<DocumentChecker> checkers);
  Result<bool> deliver(DocumentChecker& checker);
  Status advance(DocumentChecker& checker);

  MergedInputOptions options_;
  /// One for each file.
  std::vector<DocumentChecker> checkers_;
  /// Becomes readable once `interrupt` is called.
  os::Pipe interruption_;
  InputSink* sink_ = nullptr;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t events_to_skip_;
};

}  // namespace flowsim::sim
