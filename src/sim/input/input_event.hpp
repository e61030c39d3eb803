#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/result.hpp"
#include "base/time.hpp"
#include "data/doc/value.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::sim {

/// What the reading thread writes for each event is aligned to this, so that it shares no cache
/// line with the simulation's data.
constexpr std::size_t kCacheLinePair = 128;

/// One step of the input, checked and ready for the simulation. Its views last for one call.
struct InputEvent {
  enum class Kind : std::uint8_t {
    Document,
    /// A document that nothing running reads.
    Dropped,
    Commit,
    Advance,
    At,
    EndOfFile,
    /// A pipe stayed silent for the whole timeout, which ends its input.
    TimedOut,
  };

  Kind kind;
  /// A Document that came bare, and so has no commit lines to end its transaction.
  bool is_bare = false;
  /// A Document whose time came from its own UUID, which it keeps. Others have the placeholder.
  bool keeps_uuid = false;
  Origin origin;
  plan::CollectionId collection = 0;
  doc::Value document;
  /// Of an At, or of a Document that has a time field.
  std::optional<Instant> time;
  Duration advance{0};
  /// An Advance or an At as it was written.
  std::string_view text;
  /// How much of all the input had been read.
  std::uint64_t bytes_read = 0;
};

class InputSink {
 public:
  virtual ~InputSink() = default;

  /// False once it wants no more.
  virtual Result<bool> on_event(const InputEvent& event) = 0;
  /// The input has nothing more for now, so whoever waits for an answer should get it.
  virtual Status on_idle() = 0;
};

}  // namespace flowsim::sim
