#include "jobs/test/replay_chaos.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "data/doc/agreement.hpp"
#include "jobs/preview/replay_once.hpp"
#include "jobs/test/chaos.hpp"
#include "jobs/test/journal.hpp"
#include "sim/input/spool.hpp"

namespace flowsim::testing {
namespace {

/// Shrinking replays the input up to hundreds of times, so a large one gets fewer tries.
constexpr std::uint64_t kBytesToShrinkBy = std::uint64_t{200} << 20;
constexpr std::uint64_t kFewestRuns = 12;

/// Keeps the reduced documents of one replay.
class ReducedOutput final : public preview::Sink {
 public:
  ReducedOutput(std::vector<sim::Observer*> observers, preview::Sink* told)
      : observers_{std::move(observers)}, told_{told} {}

  void on_diagnostics(const Diagnostics& diagnostics) override {
    if (told_) told_->on_diagnostics(diagnostics);
  }
  preview::Listeners begin(const plan::Plan&, const preview::Scope&) override {
    return {observers_};
  }
  Status on_documents(plan::DerivationId id, std::span<const schema::Combined> documents) override {
    for (const schema::Combined& one : documents) by_derivation_[id].push_back(one.document);
    return {};
  }

  const std::vector<doc::Document>& of(plan::DerivationId id) const {
    static const std::vector<doc::Document> kNone;
    const auto found = by_derivation_.find(id);
    return found == by_derivation_.end() ? kNone : found->second;
  }

 private:
  std::vector<sim::Observer*> observers_;
  preview::Sink* told_;
  std::map<plan::DerivationId, std::vector<doc::Document>> by_derivation_;
};

Status compare_outputs(const plan::Plan& plan, const preview::Scope& scope,
                       const ReducedOutput& plain, const ReducedOutput& chaotic) {
  for (const plan::DerivationId id : plan.upstream_first()) {
    if (std::find(scope.shown.begin(), scope.shown.end(), id) == scope.shown.end()) continue;
    const plan::Derivation& derivation = plan.derivations[id];
    const doc::Key& key = plan.collections[derivation.collection].key;
    const auto difference = doc::first_difference(plain.of(id), chaotic.of(id), key);
    if (!difference) continue;
    return error("depends-on-chaos", derivation.spec->kind.where,
                 fmt::format("what {} holds under the key {} depends on choices that production is "
                             "free to make",
                             derivation.name, difference->key(key)))
        .with_detail("plainly: " + describe_side(difference->first))
        .with_detail("under chaos: " + describe_side(difference->second));
  }
  return {};
}

Diagnostic as_dependence(TestResult failure) {
  ASSERT(failure.cause && failure.replay);
  Diagnostic found = std::move(*failure.cause);
  if (found.code != "depends-on-chaos") {
    Diagnostic cause = std::exchange(found, {});
    found = error("depends-on-chaos", cause.where, "this fails only under chaos: " + cause.message);
    found.details = std::move(cause.details);
  }
  found.details.insert(found.details.end(), failure.remarks.begin(), failure.remarks.end());
  found.details.push_back(fmt::format("found under the chaos seed {}", failure.replay->chaos_seed));
  return found;
}

Status replay_under_chaos(const FileSource& files, const plan::Plan& plan,
                          const preview::Scope& scope, preview::Options options,
                          std::uint64_t seeds, preview::Sink& sink) {
  const sim::Spool spool = TRY(sim::Spool::of(options.input.files, options.input.timeout));
  sink.on_diagnostics(spool.notes());
  options.input.files = spool.files();
  options.reduced = true;
  ReducedOutput plain{{}, &sink};
  TRY(preview::replay_once(files, plan, scope, options, plain));
  options.input.is_known_valid = true;

  const auto run = [&](const RunOptions& chaos) {
    preview::Options chaotic = options;
    chaotic.shards = chaos.shards;
    chaotic.shards_share_random = chaos.shards_share_random;
    chaotic.choices = chaos.choices;
    // The cores go to other seeds.
    chaotic.replay.jobs = 1;
    ReducedOutput output{chaos.observers, nullptr};
    Status ran = preview::replay_once(files, plan, scope, chaotic, output);
    if (ran) ran = compare_outputs(plan, scope, plain, output);
    return ran ? TestResult{}
               : TestResult{.verdict = Verdict::Failed, .cause = std::move(ran.error())};
  };
  const ChaosSubject subject{run, [&](const TestResult&) { return scope.running; }};
  const RunOptions base{.shards = static_cast<std::uint32_t>(options.shards), .seed = options.seed};
  ChaosSeeds range{1, seeds};
  range.most_runs = std::clamp<std::uint64_t>(kBytesToShrinkBy / (spool.bytes() + 1), kFewestRuns,
                                              range.most_runs);
  auto failure = find_chaos_failure(plan, subject, base, range, options.replay.jobs);
  return failure ? Status{as_dependence(std::move(*failure))} : Status{};
}

}  // namespace

preview::Outcome preview_under_chaos(const FileSource& files, const preview::Options& options,
                                     std::uint64_t seeds, preview::Sink& sink) {
  ASSERT(options.state_dir.empty() && options.state_from.empty());
  return preview::run_with(files, options, sink,
                           [&](const plan::Plan& plan, const preview::Scope& scope) {
                             return replay_under_chaos(files, plan, scope, options, seeds, sink);
                           });
}

}  // namespace flowsim::testing
