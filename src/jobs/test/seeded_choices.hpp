#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "sim/scheduler/choices.hpp"

namespace flowsim::testing {

/// Names one choice in every run of a test.
using ChoiceKey = std::tuple<sim::Choice::Kind, plan::DerivationId, std::uint64_t>;

/// Makes production's choices by a seed. Each depends on the seed and its own key alone, so
/// forbidding one leaves the others as they were.
class SeededChoices final : public sim::Choices {
 public:
  /// With `allowed`, any other choice takes the plain option.
  explicit SeededChoices(std::uint64_t seed, const std::set<ChoiceKey>* allowed = nullptr)
      : seed_{seed}, allowed_{allowed} {}

  static std::uint32_t shard_count(std::uint64_t seed);

  std::size_t choose(const sim::Choice& choice,
                     FunctionRef<std::string(std::size_t)> describe) override;

  /// A long replay makes millions of departures, whose words are wanted only if it fails.
  void keep_no_record() { records_ = false; }
  /// The choices that departed from a plain run, in words.
  const std::map<ChoiceKey, std::string>& departures() const { return departures_; }

 private:
  std::uint64_t seed_;
  const std::set<ChoiceKey>* allowed_;
  std::map<ChoiceKey, std::string> departures_;
  std::size_t restarts_ = 0;
  bool records_ = true;
};

}  // namespace flowsim::testing
