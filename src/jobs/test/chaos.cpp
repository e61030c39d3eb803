#include "jobs/test/chaos.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "jobs/test/seeded_choices.hpp"
#include "jobs/test/shard_diagnosis.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kMostShrinkingRuns = 300;
constexpr std::size_t kMostChoicesTold = 5;

/// One seed's run of a test, and what it takes to make that run simpler.
class Trial {
 public:
  Trial(const plan::Plan& plan, const plan::Test& test, RunOptions options, std::uint64_t seed)
      : plan_{plan}, test_{test}, options_{std::move(options)}, seed_{seed} {
    options_.observers.clear();
    options_.shards_share_random = options_.shards == 1;
  }

  bool fails() { return still_fails(SeededChoices::shard_count(seed_), nullptr); }

  /// After `fails`.
  Outcome shrink_and_explain() && {
    use_fewer_shards();
    make_fewer_choices();
    use_fewer_shards();
    failure_.chaos_seed = seed_;
    if (shards_ > 1)
      failure_.remarks.push_back(
          fmt::format("fails with {} shards: {}", shards_, tell_of_shards()));
    tell_of_choices();
    return std::move(failure_);
  }

 private:
  Outcome run(std::uint32_t shards, SeededChoices& choices,
              sim::Observer* observer = nullptr) const {
    RunOptions options = options_;
    options.shards = shards;
    options.choices = &choices;
    if (observer) options.observers.push_back(observer);
    return run_test(plan_, test_, options);
  }

  /// If so, this becomes the failure to shrink further.
  bool still_fails(std::uint32_t shards, const std::set<ChoiceKey>* allowed) {
    if (++runs_ > kMostShrinkingRuns) return false;
    SeededChoices choices{seed_, allowed};
    Outcome outcome = run(shards, choices);
    if (outcome.verdict != Verdict::Failed) return false;
    failure_ = std::move(outcome);
    shards_ = shards;
    departures_ = choices.departures();
    return true;
  }

  std::set<ChoiceKey> choices_except(std::size_t first, std::size_t count) const {
    std::set<ChoiceKey> kept;
    std::size_t index = 0;
    for (const auto& [key, words] : departures_) {
      if (index < first || index >= first + count) kept.insert(key);
      ++index;
    }
    return kept;
  }

  void use_fewer_shards() {
    const auto allowed = choices_except(0, 0);
    for (std::uint32_t fewer = 1; fewer < shards_; ++fewer) still_fails(fewer, &allowed);
  }

  /// Tries to do without all of the choices, then each half, and so on down to each one.
  void make_fewer_choices() {
    for (std::size_t span = departures_.size(); span > 0; span /= 2) {
      for (std::size_t first = 0; first < departures_.size() && runs_ < kMostShrinkingRuns;) {
        const auto allowed = choices_except(first, span);
        if (!still_fails(shards_, &allowed)) first += span;
      }
    }
  }

  /// The derivations that can have led to the failure.
  plan::DerivationSet suspects() const {
    for (const plan::Step& step : test_.steps) {
      const bool has_failed = step.where().offset == failure_.where.offset;
      if (has_failed && failure_.cause->code == "mismatch")
        return plan_.upstream_of(step.collection);
    }
    plan::DerivationSet all(plan_.derivations.size(), true);
    return all;
  }

  std::string tell_of_shards() const {
    const auto allowed = choices_except(0, 0);
    const auto story_on = [&](std::uint32_t shards) {
      ShardDiagnosis story{plan_, suspects()};
      SeededChoices choices{seed_, &allowed};
      run(shards, choices, &story);
      return story;
    };
    return story_on(shards_).explain(story_on(1));
  }

  void tell_of_choices() {
    std::vector<std::string>& remarks = failure_.remarks;
    bool is_first = shards_ == 1;
    if (is_first && departures_.empty()) {
      remarks.emplace_back("fails when transforms run by `priority`, as they do in production");
    }
    std::size_t told = 0;
    for (const auto& [key, words] : departures_) {
      if (told++ == kMostChoicesTold) {
        remarks.push_back(
            fmt::format("and with {} more such choices", departures_.size() - kMostChoicesTold));
        break;
      }
      remarks.push_back(
          fmt::format("{} when {}", std::exchange(is_first, false) ? "fails" : "and", words));
    }
  }

  const plan::Plan& plan_;
  const plan::Test& test_;
  RunOptions options_;
  std::uint64_t seed_;
  std::size_t runs_ = 0;

  /// The simplest failing run so far.
  Outcome failure_;
  std::uint32_t shards_ = 1;
  std::map<ChoiceKey, std::string> departures_;
};

}  // namespace

Outcome run_test_under_chaos(const plan::Plan& plan, const plan::Test& test,
                             const RunOptions& options, std::uint64_t first_seed,
                             std::uint64_t last_seed) {
  Outcome plain = run_test(plan, test, options);
  if (plain.verdict != Verdict::Passed || first_seed > last_seed) return plain;
  for (std::uint64_t seed = first_seed; seed <= last_seed; ++seed) {
    Trial trial{plan, test, options, seed};
    if (!trial.fails()) continue;
    Outcome failure = std::move(trial).shrink_and_explain();
    failure.fields = std::move(plain.fields);
    return failure;
  }
  if (options.shards == 1) {
    if (const auto reason = reason_for_one_shard(plan, test, options))
      plain.remarks.push_back(*reason);
  }
  return plain;
}

}  // namespace flowsim::testing
