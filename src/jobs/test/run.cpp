#include "jobs/test/run.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/sql/tables.hpp"
#include "jobs/test/steps.hpp"

namespace flowsim::testing {
namespace {

/// Refuses a step that would otherwise pass or fail only because something did not run.
Status check_runnable(const plan::Plan& plan, const plan::Step& step) {
  const auto& action = step.spec->action;
  const bool verifies = std::holds_alternative<spec::Verify>(action) ||
                        std::holds_alternative<spec::VerifyState>(action);
  if (!verifies && !std::holds_alternative<spec::SeedState>(action)) return {};
  const auto own = plan.derivation_of(step.collection);
  if (own && !plan.derivations[*own].program)
    return plan.derivations[*own].cannot_run(step.where());
  if (!verifies) return {};
  const plan::DerivationSet upstream = plan.upstream_of(step.collection);
  for (plan::DerivationId id = 0; id < upstream.size(); ++id) {
    if (upstream[id] && plan.derivations[id].is_unsupported()) {
      return plan.derivations[id].cannot_run(step.where());
    }
  }
  return {};
}

Result<bool> starts_with_rows(const plan::Derivation& derivation, const Limits& limits) {
  const auto engine = TRY(derivation.program->open({.limits = limits}));
  sql::Database* state = TRY(engine->state());
  if (!state) return false;
  for (const std::string& table : TRY(sql::user_tables(*state))) {
    if (TRY(sql::count_rows(*state, table)) > 0) return true;
  }
  return false;
}

void fail(Outcome& outcome, const Location& step, Diagnostic cause) {
  outcome.verdict = Verdict::Failed;
  outcome.where = step;
  if (!cause.where) cause.where = step;
  outcome.cause = std::move(cause);
}

void run_steps(StepRunner& runner, const plan::Test& test, Outcome& outcome) {
  for (const plan::Step& step : test.steps) {
    if (Status ran = runner.run(step); !ran)
      return fail(outcome, step.where(), std::move(ran.error()));
  }
  if (Status ended = runner.finish(); !ended) {
    fail(outcome, test.steps.back().where(),
         std::move(ended.error()).with_detail("while delayed reads ran after the last step"));
  }
}

}  // namespace

std::optional<std::string> reason_for_one_shard(const plan::Plan& plan, const plan::Test& test,
                                                const RunOptions& options) {
  for (const plan::Step& step : test.steps) {
    if (!std::holds_alternative<spec::VerifyState>(step.spec->action)) continue;
    const auto seeds_everywhere = [&](const plan::Step& other) {
      const auto* seed = std::get_if<spec::SeedState>(&other.spec->action);
      return seed != nullptr && seed->key == nullptr && other.collection == step.collection;
    };
    const plan::Derivation& derivation = plan.derivations[*plan.derivation_of(step.collection)];
    const bool is_seeded = std::any_of(test.steps.begin(), test.steps.end(), seeds_everywhere);
    const auto is_migrated = starts_with_rows(derivation, options.limits);
    if (!is_seeded && !(is_migrated && *is_migrated)) continue;
    return fmt::format("ran on one shard, since {} puts its rows on every shard of {}",
                       is_seeded ? "a seedState without a key" : "a migration", derivation.name);
  }
  return std::nullopt;
}

Outcome run_test(const plan::Plan& plan, const plan::Test& test, const RunOptions& options) {
  Outcome outcome{&test, Verdict::Passed, test.spec->name.where};
  for (const plan::Step& step : test.steps) {
    Status runnable = check_runnable(plan, step);
    if (runnable) continue;
    const bool is_unsupported = runnable.error().code == "unsupported-derivation";
    if (is_unsupported) runnable.error().hint += ", or pass --skip-unsupported";
    fail(outcome, step.where(), std::move(runnable.error()));
    if (is_unsupported && options.skip_unsupported) outcome.verdict = Verdict::Skipped;
    return outcome;
  }
  RunOptions fitted = options;
  if (auto reason = options.shards > 1 ? reason_for_one_shard(plan, test, options) : std::nullopt) {
    fitted.shards = 1;
    outcome.remarks.push_back(std::move(*reason));
  }
  StepRunner runner{plan, test, fitted};
  run_steps(runner, test, outcome);
  outcome.fields = runner.simulation().fields();
  return outcome;
}

}  // namespace flowsim::testing
