#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/function_ref.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::sim {

/// A point at which production is free to do one of several things.
struct Choice {
  enum class Kind {
    /// Which of the transforms of equal priority reads next.
    Interleave,
    /// Whether to commit although more could be read.
    Commit,
    /// Which shard's output is published next.
    PublishOrder,
    /// Whether to restart after a commit.
    Restart,
  };

  Kind kind;
  plan::DerivationId derivation;
  /// Names this choice among the derivation's others of that kind. It counts reads, and not earlier
  /// choices, so that a shrinker can undo one choice and still recognise the ones after it.
  std::uint64_t occasion;
  std::size_t options;
};

/// Decides such points for a simulation. Chaos is one of these.
class Choices {
 public:
  virtual ~Choices() = default;

  /// Picks an option, of which 0 is what a plain run does. `describe` puts any other into words.
  virtual std::size_t choose(const Choice& choice,
                             FunctionRef<std::string(std::size_t)> describe) = 0;
};

}  // namespace flowsim::sim
