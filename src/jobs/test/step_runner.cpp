#include "jobs/test/step_runner.hpp"

#include <fmt/core.h>

#include <utility>
#include <variant>

#include "jobs/test/reach.hpp"
#include "jobs/test/steps/steps.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kMostDiffLines = 60;

}  // namespace

StepRunner::StepRunner(const plan::Plan& plan, const plan::Test& test, const RunOptions& options)
    : plan_{plan},
      is_timed_{test.is_timed()},
      differ_{options.choices ? Differ::kChaosTolerance : Differ::kEpsilon},
      views_{plan, test},
      journal_{plan},
      simulation_{plan, simulation_options(test, options)} {
  for (const plan::Step& step : test.steps) {
    const plan::StepTraits traits = step.traits();
    for (const plan::CollectionId id : traits.checks_documents_of) written_.try_emplace(id);
  }
  if (!test.has(&plan::StepTraits::needs_journal)) return;
  for (const plan::CollectionId id : checked_collections()) journal_.follow(id);
}

std::vector<plan::CollectionId> StepRunner::checked_collections() const {
  std::vector<plan::CollectionId> checked;
  checked.reserve(written_.size());
  for (const auto& [id, documents] : written_) checked.push_back(id);
  return checked;
}

sim::Options StepRunner::simulation_options(const plan::Test& test, const RunOptions& options) {
  const bool plays_input = test.has(&plan::StepTraits::plays_input);
  sim::Options simulated{.running = reach_of(plan_, test).running,
                         .shards = options.shards,
                         .seed = options.seed,
                         .shards_share_random = options.shards_share_random,
                         .limits = options.limits,
                         .order = plays_input ? sim::ReadOrder::Production : sim::ReadOrder::Test,
                         .uses_redact_salt = false,
                         .late_rows_fail = !is_timed_ && !plays_input,
                         .groups = options.groups,
                         .observers = options.observers,
                         .choices = options.choices};
  simulated.observers.push_back(this);
  if (test.has(&plan::StepTraits::needs_journal)) simulated.observers.push_back(&journal_);
  if (options.shards == 1 && views_.wants_events()) simulated.observers.push_back(&views_);
  return simulated;
}

Status StepRunner::run(const plan::Step& step) {
  mismatch_.reset();
  return std::visit([&](const auto& action) { return run_step(action, step.where, *this); },
                    step.action);
}

Status StepRunner::finish() {
  return is_timed_ ? Status{} : simulation_.drain(simulation_.options().running);
}

Status StepRunner::on(const sim::Committed& commit) {
  return keep_written(plan_.derivations[commit.derivation].collection, commit.documents);
}

Status StepRunner::keep_written(plan::CollectionId id,
                                std::span<const schema::Combined> documents) {
  const auto verified = written_.find(id);
  if (verified == written_.end()) return {};
  for (const schema::Combined& written : documents) {
    TRY(memory_.charge(sizeof written + written.document.footprint()));
    verified->second.push_back(written);
  }
  return views_.note_written(id, documents);
}

const std::vector<schema::Combined>& StepRunner::written_to(plan::CollectionId id) const {
  const auto found = written_.find(id);
  ASSERT(found != written_.end());
  return found->second;
}

plan::DerivationId StepRunner::derivation_of(plan::CollectionId id) const {
  const auto derivation = plan_.derivation_of(id);
  ASSERT(derivation);
  return *derivation;
}

Result<std::vector<sql::Database*>> StepRunner::state_of(plan::CollectionId id,
                                                         const Location& where) {
  auto shards = TRY(simulation_.state_of(derivation_of(id)));
  if (!shards.empty()) return shards;
  return error("no-state", where, fmt::format("{} keeps no tables", plan_.collections[id].name))
      .with_hint("only a SQLite derivation has state that a step can reach");
}

Status StepRunner::expect(Comparison comparison, std::string_view noun, const Location& where,
                          std::string message) {
  auto lines = differ_.compare(comparison.expected, comparison.actual, comparison.key, noun);
  if (lines.empty()) return {};
  if (lines.size() > kMostDiffLines) {
    lines[kMostDiffLines - 1] = fmt::format("and {} more lines", lines.size() - kMostDiffLines + 1);
    lines.resize(kMostDiffLines);
  }
  mismatch_ = std::move(comparison);
  Diagnostic failure = error("mismatch", where, std::move(message));
  failure.details = std::move(lines);
  return failure;
}

}  // namespace flowsim::testing
