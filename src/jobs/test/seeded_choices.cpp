#include "jobs/test/seeded_choices.hpp"

#include <array>

#include "base/random.hpp"

namespace flowsim::testing {
namespace {

/// Some faults need one rare departure, and others need many together, so each seed gives each
/// kind of choice a rate of its own.
constexpr std::array<std::uint64_t, 5> kPercentRates{0, 10, 35, 60, 100};
constexpr std::array<std::uint32_t, 7> kShardCounts{1, 2, 3, 4, 1, 8, 5};
/// A restart costs as much as hundreds of reads, and a few show all that restarts can.
constexpr std::size_t kMostRestarts = 16;

/// A generator that depends on `random` and on `part`, and on nothing else.
Random mixed(Random random, std::uint64_t part) { return Random{random.next() ^ part}; }

}  // namespace

std::uint32_t SeededChoices::shard_count(std::uint64_t seed) {
  return kShardCounts[seed % kShardCounts.size()];
}

std::size_t SeededChoices::choose(const sim::Choice& choice,
                                  FunctionRef<std::string(std::size_t)> describe) {
  const ChoiceKey key{choice.kind, choice.derivation, choice.occasion};
  if (allowed_ && !allowed_->contains(key)) return 0;
  Random of_kind = mixed(Random{seed_}, static_cast<std::uint64_t>(choice.kind));
  const std::uint64_t rate = kPercentRates[of_kind.below(kPercentRates.size())];
  Random dice = mixed(mixed(of_kind, choice.derivation), choice.occasion);
  if (dice.below(100) >= rate) return 0;
  if (choice.kind == sim::Choice::Kind::Restart && ++restarts_ > kMostRestarts) return 0;

  // Option 0 is what a plain run does.
  const std::size_t option = 1 + dice.below(choice.options - 1);
  if (records_) departures_.emplace(key, describe(option));
  return option;
}

}  // namespace flowsim::testing
