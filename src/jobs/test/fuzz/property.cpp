#include "jobs/test/fuzz/property.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>
#include <variant>

#include "jobs/test/fuzz/simplify.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kMostPropertyShrinks = 1500;

class PropertyTest {
 public:
  PropertyTest(const plan::Plan& plan, const plan::Test& test, const RunOptions& options)
      : plan_{plan}, test_{test}, options_{options}, upstream_(plan.derivations.size()) {}

  Result<TestResult> run(ChaosSeeds seeds) {
    TRY(find_sources());
    TestResult all{.name = test_.name, .where = test_.where};
    for (std::uint64_t number = 0; number < runs_; ++number) {
      HistoryMaker maker{sources_, options_.seed, number};
      const History history = TRY(invent(maker));
      ChaosSeeds seed = seeds;
      if (seeds.first <= seeds.last)
        seed.first = seed.last = seeds.first + number % (seeds.last - seeds.first + 1);
      TestResult result = run_test_under_chaos(plan_, with(history), options_, unexplained(seed));
      all.fields.merge(result.fields);
      if (number == 0) all.transcript = result.transcript;
      if (result.verdict == Verdict::Skipped) return result;
      if (result.verdict == Verdict::Failed) return shrunk(history, result, maker, seed, number);
      // Many runs would repeat each warning, with counts of their own.
      for (const Diagnostic& warned : result.warnings.all()) {
        if (warned_.emplace(warned.code, warned.where.file_and_line()).second)
          all.warnings.add(warned);
      }
    }
    return all;
  }

 private:
  static ChaosSeeds unexplained(ChaosSeeds seeds) {
    seeds.most_runs = 0;
    return seeds;
  }

  Status find_sources() {
    std::set<plan::CollectionId> checked_sources;
    for (const plan::Step& step : test_.steps) {
      for (const plan::CollectionId checked : step.traits().checked_collections()) {
        if (!plan_.derivation_of(checked)) checked_sources.insert(checked);
        const plan::DerivationSet upstream = plan_.upstream_of(checked);
        for (plan::DerivationId id = 0; id < upstream.size(); ++id) {
          upstream_[id] = upstream_[id] || (upstream[id] && !plan_.derivations[id].is_disabled());
        }
      }
    }
    for (const plan::CollectionId root : roots_of(plan_, upstream_)) checked_sources.insert(root);

    std::set<plan::CollectionId> all;
    for (const plan::Step& step : test_.steps) {
      const auto* fuzz = std::get_if<plan::Fuzz>(&step.action);
      if (!fuzz) continue;
      runs_ = std::max(runs_, fuzz->runs);
      auto& written = written_.emplace_back(fuzz->collections);
      if (written.empty()) written.assign(checked_sources.begin(), checked_sources.end());
      if (written.empty()) {
        return error("nothing-to-fuzz", step.where,
                     "this test checks nothing that a history could reach")
            .with_hint(
                "add a step that verifies a collection, or name the `collections` to write to");
      }
      all.insert(written.begin(), written.end());
    }
    sources_ = TRY(describe_sources(plan_, {all.begin(), all.end()}, upstream_, {}));
    return {};
  }

  Result<History> invent(HistoryMaker& maker) const {
    for (const plan::Step& step : test_.steps) {
      const auto* ingest = std::get_if<plan::Ingest>(&step.action);
      if (!ingest) continue;
      for (const doc::Document& document : ingest->documents)
        maker.reserve_key(ingest->collection, document.root());
    }
    History history;
    std::size_t part = 0;
    for (const plan::Step& step : test_.steps) {
      if (const auto* at = std::get_if<plan::At>(&step.action)) maker.now() = at->instant;
      if (const auto* advance = std::get_if<plan::Advance>(&step.action))
        maker.now() += advance->by;
      if (!std::holds_alternative<plan::Fuzz>(step.action)) continue;
      TRY(maker.extend(written_[part], part, history));
      ++part;
    }
    return history;
  }

  /// Whether a step before the first `fuzz` says where the clock starts.
  bool sets_own_start() const {
    for (const plan::Step& step : test_.steps) {
      if (std::holds_alternative<plan::Fuzz>(step.action)) break;
      const auto* replay = std::get_if<plan::Replay>(&step.action);
      if (std::holds_alternative<plan::At>(step.action) || (replay && replay->time_field))
        return true;
    }
    return false;
  }

  plan::Test with(const History& history) const {
    plan::Test test{test_.name, test_.where};
    if (!sets_own_start()) test.steps.push_back({plan::At{kHistoryStart}, test_.where});
    std::size_t part = 0;
    for (const plan::Step& step : test_.steps) {
      // A `fuzz` step stays, doing nothing, so that the test is a timed one whatever the history.
      test.steps.push_back(step);
      if (!std::holds_alternative<plan::Fuzz>(step.action)) continue;
      for (const Move& move : history) {
        if (move.part == part) test.steps.push_back(as_step(move, step.where));
      }
      ++part;
    }
    return test;
  }

  TestResult shrunk(const History& history, const TestResult& first, HistoryMaker& rules,
                    ChaosSeeds seed, std::uint64_t number) const {
    ASSERT(first.cause);
    RunOptions quiet = options_;
    quiet.observers.clear();
    const std::size_t budget = is_slow_to_repeat(*first.cause) ? 0 : kMostPropertyShrinks;
    const History least = simplify(history, rules, budget, [&](const History& candidate) {
      const TestResult result =
          run_test_under_chaos(plan_, with(candidate), quiet, unexplained(seed));
      return result.verdict == Verdict::Failed && result.cause->code == first.cause->code &&
             result.cause->where.file_and_line() == first.cause->where.file_and_line();
    });
    TestResult result = run_test_under_chaos(plan_, with(least), quiet, seed);
    // The step that failed is one of the longer test's, and means nothing in this one.
    result.failed_step.reset();
    if (least.empty()) {
      result.remarks.emplace_back("it fails with no history at all");
      return result;
    }
    for (std::size_t part = 0; part < written_.size(); ++part) {
      const std::string which =
          written_.size() > 1 ? fmt::format("`fuzz` step {}", part + 1) : "the `fuzz` step";
      result.remarks.push_back(fmt::format(
          "found in run {}; to keep it as a test, replace {} with:", number + 1, which));
      if (part == 0 && !sets_own_start()) result.remarks.push_back("  " + spell_start());
      for (const Move& move : least) {
        if (move.part == part) result.remarks.push_back("  " + spell_move(plan_, move));
      }
    }
    return result;
  }

  const plan::Plan& plan_;
  const plan::Test& test_;
  const RunOptions& options_;
  /// The derivations that lead to what the test checks.
  plan::DerivationSet upstream_;
  std::vector<Source> sources_;
  /// For each `fuzz` step, the collections that it writes to.
  std::vector<std::vector<plan::CollectionId>> written_;
  std::uint64_t runs_ = 0;
  std::set<std::pair<std::string, std::string>> warned_;
};

}  // namespace

bool has_fuzz_step(const plan::Test& test) {
  return std::any_of(test.steps.begin(), test.steps.end(), [](const plan::Step& step) {
    return std::holds_alternative<plan::Fuzz>(step.action);
  });
}

TestResult run_property_test(const plan::Plan& plan, const plan::Test& test,
                             const RunOptions& options, ChaosSeeds seeds) {
  auto result = PropertyTest{plan, test, options}.run(seeds).at(test.where);
  if (result) return std::move(*result);
  return {.name = test.name,
          .verdict = Verdict::Failed,
          .where = test.where,
          .cause = std::move(result.error())};
}

}  // namespace flowsim::testing
