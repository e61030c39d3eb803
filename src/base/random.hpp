#pragma once

#include <cstdint>
#include <string_view>

#include "base/assert.hpp"

namespace flowsim {

/// SplitMix64. Its whole state is one number, so a saved run can carry it, and it gives the same
/// values on every platform, which the standard distributions do not.
class Random {
 public:
  explicit Random(std::uint64_t state = 0) : state_{state} {}

  /// A generator that depends on both `seed` and `name`, so that users of one seed do not share
  /// a sequence.
  static Random named(std::uint64_t seed, std::string_view name) {
    Random random{seed};
    for (const char c : name) random = Random{random.next() ^ static_cast<unsigned char>(c)};
    return random;
  }

  std::uint64_t next() {
    state_ += 0x9E3779B97F4A7C15;
    std::uint64_t mixed = state_;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }
  std::uint64_t below(std::uint64_t bound) {
    ASSERT(bound > 0);
    return next() % bound;
  }
  std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace flowsim
