#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/result.hpp"
#include "base/time.hpp"
#include "data/doc/value.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::sim {

/// The alignment of each object that the reading thread writes to for every event. If one shared a
/// cache line with the simulation's data, the two threads would slow each other down. Processors
/// fetch lines of 64 bytes in pairs.
constexpr std::size_t kCacheLinePair = 128;

/// One step of the input, checked and ready for the simulation. What `document` and `text` point at
/// lasts only until the sink returns.
struct InputEvent {
  enum class Kind : std::uint8_t {
    Document,
    /// A document of a collection that nothing running reads. It is only counted.
    Dropped,
    Commit,
    /// Move the clock on by `advance`.
    Advance,
    /// Move the clock to `time`.
    At,
    EndOfFile,
    /// The line to stop at is over, which ends all the input.
    Stop,
    /// A pipe stayed silent for the whole timeout, which ends its input.
    TimedOut,
  };

  Kind kind;
  /// Set for a Document from a file of bare documents, which has no lines to say when to commit.
  bool is_bare = false;
  /// Set for a Document whose time field is its own UUID, which it then keeps. Any other document
  /// has a placeholder there, for the simulation to fill in.
  bool keeps_uuid = false;
  Origin origin;
  /// Set for a Document, and for a Dropped one.
  plan::CollectionId collection = 0;
  doc::Value document;
  /// Set for an At, and for a Document that has a time field.
  std::optional<Instant> time;
  Duration advance{0};
  /// An Advance or an At as it was written, to quote if the clock refuses it.
  std::string_view text;
  /// How much of all the input had been read, for showing progress.
  std::uint64_t bytes_read = 0;
};

/// Takes the input, an event at a time. A failure that it returns ends the input.
class InputSink {
 public:
  virtual ~InputSink() = default;

  /// Returns false once it wants no more.
  virtual Result<bool> on_event(const InputEvent& event) = 0;
  /// Called before waiting on a pipe that has nothing more for now. The pipe's writer may itself be
  /// waiting to see the results of what it has sent.
  virtual Status on_idle() = 0;
};

}  // namespace flowsim::sim
