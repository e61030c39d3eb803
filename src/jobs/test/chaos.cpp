#include "jobs/test/chaos.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <utility>

#include "base/parallel.hpp"
#include "jobs/test/seeded_choices.hpp"
#include "jobs/test/shard_diagnosis.hpp"
#include "jobs/test/shrink.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kMostChoicesDescribed = 5;
/// Seeds differ in cost, and a core would otherwise often wait for a slow one.
constexpr std::size_t kSeedsForEachJob = 16;

/// One seed's run. A seed may make hundreds of unusual choices, of which one or two cause
/// the failure. To find them it runs again with some forbidden, and keeps the simplest run that
/// fails. Any failure counts, since the plain run passed.
class ChaosRun {
 public:
  ChaosRun(const plan::Plan& plan, const ChaosSubject& subject, RunOptions options,
           std::uint64_t seed)
      : plan_{plan}, subject_{subject}, options_{std::move(options)}, seed_{seed} {
    // Coverage and the like are about the plain run alone.
    options_.observers.clear();
    // The test's expectations were met with the random numbers of one shard, so keep to those.
    options_.shards_share_random = options_.shards == 1;
  }

  bool fails() {
    SeededChoices choices{seed_};
    choices.keep_no_record();
    failure_ = run(SeededChoices::shard_count(seed_), choices);
    return failure_.verdict == Verdict::Failed;
  }

  /// Only after `fails` was true.
  TestResult shrink_and_explain(std::size_t most_runs) && {
    ASSERT(failure_.verdict == Verdict::Failed);
    runs_left_ = most_runs;
    // This run records its choices. It passes only if a module is not deterministic.
    const bool is_repeatable = still_fails(SeededChoices::shard_count(seed_), nullptr);
    if (is_repeatable) shrink_and_describe();
    failure_.replay = ChaosReplay{plan_.catalog->root_path, options_.seed, seed_};
    return std::move(failure_);
  }

 private:
  void shrink_and_describe() {
    use_fewer_shards();
    make_fewer_choices();
    // With fewer choices, fewer shards may now be enough.
    use_fewer_shards();
    if (shards_ > 1) {
      failure_.remarks.push_back(
          fmt::format("fails with {} shards: {}", shards_, describe_shards()));
    }
    describe_choices();
  }

  TestResult run(std::uint32_t shards, SeededChoices& choices,
                 sim::Observer* observer = nullptr) const {
    RunOptions options = options_;
    options.shards = shards;
    options.choices = &choices;
    if (observer) options.observers.push_back(observer);
    return subject_.run(options);
  }

  /// If so, this becomes the failure to shrink further.
  bool still_fails(std::uint32_t shards, const std::set<ChoiceKey>* allowed) {
    if (runs_left_ == 0) return false;
    --runs_left_;
    SeededChoices choices{seed_, allowed};
    TestResult result = run(shards, choices);
    if (result.verdict != Verdict::Failed) return false;
    failure_ = std::move(result);
    shards_ = shards;
    departures_ = choices.departures();
    return true;
  }

  /// Those of the simplest failing run.
  std::set<ChoiceKey> choices_made() const {
    std::set<ChoiceKey> made;
    for (const auto& [key, words] : departures_) made.insert(key);
    return made;
  }

  void use_fewer_shards() {
    const std::set<ChoiceKey> allowed = choices_made();
    for (std::uint32_t fewer = 1; fewer < shards_; ++fewer) {
      if (still_fails(fewer, &allowed)) return;
    }
  }

  void make_fewer_choices() {
    const auto fails_with = [&](std::vector<ChoiceKey>& candidate) {
      const std::set<ChoiceKey> allowed{candidate.begin(), candidate.end()};
      if (!still_fails(shards_, &allowed)) return false;
      // Without one choice, the occasion for another may never come.
      std::erase_if(candidate, [&](const ChoiceKey& key) { return !departures_.contains(key); });
      return true;
    };
    const std::set<ChoiceKey> made = choices_made();
    shrink(std::vector<ChoiceKey>{made.begin(), made.end()}, runs_left_, fails_with);
  }

  /// Makes the same choices on one shard and on several, and says where the runs first differ.
  std::string describe_shards() const {
    const std::set<ChoiceKey> allowed = choices_made();
    const auto record_on = [&](std::uint32_t shards) {
      ShardDiagnosis diagnosis{plan_, subject_.suspects(failure_)};
      SeededChoices choices{seed_, &allowed};
      run(shards, choices, &diagnosis);
      return diagnosis;
    };
    return record_on(shards_).explain(record_on(1));
  }

  /// The remarks read as one sentence: "fails when …", "and when …".
  void describe_choices() {
    std::vector<std::string>& remarks = failure_.remarks;
    if (shards_ == 1 && departures_.empty()) {
      // All that is left of chaos is that it reads in production's order, not the test runner's.
      remarks.emplace_back("fails when transforms run by `priority`, as they do in production");
    }
    std::size_t described = 0;
    for (const auto& [key, words] : departures_) {
      if (described == kMostChoicesDescribed) {
        remarks.push_back(
            fmt::format("and with {} more such choices", departures_.size() - described));
        break;
      }
      const bool starts_sentence = shards_ == 1 && described == 0;
      remarks.push_back(fmt::format("{} when {}", starts_sentence ? "fails" : "and", words));
      ++described;
    }
  }

  const plan::Plan& plan_;
  const ChaosSubject& subject_;
  RunOptions options_;
  std::uint64_t seed_;
  std::size_t runs_left_ = 0;

  /// The simplest failing run so far.
  TestResult failure_;
  std::uint32_t shards_ = 1;
  std::map<ChoiceKey, std::string> departures_;
};

/// For an unmet expectation, the derivations upstream of what the step checks, and otherwise all.
plan::DerivationSet suspects_in_test(const plan::Plan& plan, const plan::Test& test,
                                     const TestResult& failure) {
  ASSERT(failure.cause && failure.failed_step);
  const bool is_mismatch = failure.cause->code == "mismatch";
  plan::DerivationSet suspected(plan.derivations.size(), !is_mismatch);
  for (const auto checked : test.steps[*failure.failed_step].traits().checked_collections()) {
    const plan::DerivationSet upstream = plan.upstream_of(checked);
    for (plan::DerivationId id = 0; id < upstream.size(); ++id) {
      if (upstream[id]) suspected[id] = true;
    }
  }
  return suspected;
}

}  // namespace

std::optional<TestResult> find_chaos_failure(const plan::Plan& plan, const ChaosSubject& subject,
                                             const RunOptions& options, ChaosSeeds seeds,
                                             std::size_t jobs) {
  if (seeds.first > seeds.last) return std::nullopt;
  std::optional<ChaosRun> failed;
  const std::size_t group = kSeedsForEachJob * jobs;
  for (std::uint64_t done = 0; !failed && done <= seeds.last - seeds.first; done += group) {
    // Only the first seed that fails is reported, so those after one that has failed need not run.
    std::atomic<std::size_t> failed_at{group};
    const auto try_seed = [&](std::size_t index) -> std::optional<ChaosRun> {
      if (index > failed_at) return std::nullopt;
      ChaosRun run{plan, subject, options, seeds.first + done + index};
      if (!run.fails()) return std::nullopt;
      failed_at = index;
      return run;
    };
    const auto keep_first = [&](std::optional<ChaosRun> run) {
      if (run && !failed) failed.emplace(std::move(*run));
    };
    map_in_order(std::min<std::uint64_t>(group - 1, seeds.last - seeds.first - done) + 1, jobs,
                 try_seed, keep_first);
  }
  if (!failed) return std::nullopt;
  return std::move(*failed).shrink_and_explain(seeds.most_runs);
}

TestResult run_test_under_chaos(const plan::Plan& plan, const plan::Test& test,
                                const RunOptions& options, ChaosSeeds seeds) {
  TestResult plain = run_test(plan, test, options);
  if (plain.verdict != Verdict::Passed || seeds.first > seeds.last) return plain;
  const ChaosSubject subject{
      [&](const RunOptions& chaotic) { return run_test(plan, test, chaotic); },
      [&](const TestResult& failure) { return suspects_in_test(plan, test, failure); }};
  if (auto failure = find_chaos_failure(plan, subject, options, seeds, 1)) {
    failure->fields = std::move(plain.fields);
    failure->warnings.add(std::move(plain.warnings));
    return std::move(*failure);
  }
  // Say so if chaos could not try several shards. With --shards, the plain run has said it already.
  if (options.shards == 1) {
    if (const auto reason = reason_for_one_shard(plan, test, options)) {
      plain.remarks.push_back(*reason);
    }
  }
  return plain;
}

}  // namespace flowsim::testing
