#include "jobs/test/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <variant>

#include "data/sql/tables.hpp"
#include "jobs/preview/report/recorder.hpp"
#include "jobs/test/module_logs.hpp"
#include "jobs/test/reach.hpp"
#include "jobs/test/step_runner.hpp"
#include "jobs/test/transcript.hpp"

namespace flowsim::testing {
namespace {

/// Whether its migrations leave rows in a table.
Result<bool> starts_with_rows(const plan::Derivation& derivation, const Limits& limits) {
  const auto engine = TRY(derivation.program->open({.limits = limits}));
  sql::Database* state = TRY(engine->state());
  if (!state) return false;
  for (const std::string& table : TRY(sql::user_tables(*state))) {
    if (TRY(sql::count_rows(*state, table)) > 0) return true;
  }
  return false;
}

bool seeds_every_shard(const plan::Test& test, plan::CollectionId collection) {
  return std::any_of(test.steps.begin(), test.steps.end(), [&](const plan::Step& step) {
    const auto* seed = std::get_if<plan::SeedState>(&step.action);
    return seed != nullptr && !seed->key && seed->collection == collection;
  });
}

void record_failure(const plan::Test& test, std::size_t step, Status failure, TestResult& result) {
  result.verdict = Verdict::Failed;
  result.failed_step = step;
  result.where = test.steps[step].where;
  result.cause = std::move(failure).at(result.where).error();
}

void run_steps(StepRunner& runner, const plan::Test& test, TestResult& result) {
  for (std::size_t index = 0; index < test.steps.size(); ++index) {
    Status ran = runner.run(test.steps[index]);
    if (!ran) return record_failure(test, index, std::move(ran), result);
  }
  Status ended = runner.finish();
  if (ended) return;
  // Only a step can have left a read pending.
  ASSERT(!test.steps.empty());
  ended.error().details.emplace_back("while delayed reads ran after the last step");
  record_failure(test, test.steps.size() - 1, std::move(ended), result);
}

void note_ignored_time_bounds(const sim::Simulation& simulation, Diagnostics& notes) {
  const plan::Transform* bounded = simulation.summary().ignored_time_bounds;
  if (!bounded) return;
  notes.add(note("time-bounds-ignored", bounded->spec->where,
                 "`notBefore` and `notAfter` were ignored in a test that does not set the clock")
                .with_hint("to test them, make an `at` the first step"));
}

}  // namespace

std::optional<std::string> reason_for_one_shard(const plan::Plan& plan, const plan::Test& test,
                                                const RunOptions& options) {
  for (const plan::Step& step : test.steps) {
    const plan::StepTraits traits = step.traits();
    if (!traits.checks_state || !traits.uses_state_of) continue;
    const auto id = plan.derivation_of(*traits.uses_state_of);
    ASSERT(id);
    const plan::Derivation& derivation = plan.derivations[*id];
    if (derivation.module) {
      return fmt::format(
          "ran on one shard, since `verifyState` would see a row for each shard of {}",
          derivation.name);
    }
    const bool is_seeded = seeds_every_shard(test, derivation.collection);
    const auto is_migrated = starts_with_rows(derivation, options.limits);
    if (!is_seeded && !(is_migrated && *is_migrated)) continue;
    return fmt::format("ran on one shard, since {} puts its rows on every shard of {}",
                       is_seeded ? "a seedState without a key" : "a migration", derivation.name);
  }
  return std::nullopt;
}

TestResult run_test(const plan::Plan& plan, const plan::Test& test, const RunOptions& options) {
  TestResult result{.name = test.name, .where = test.where};
  Reach reach = reach_of(plan, test);
  if (auto& obstacle = reach.obstacle) {
    // No other obstacle is skipped. A SQLite that is too old, say, is for the user to replace.
    const bool is_unsupported = obstacle->cause.code == "unsupported-derivation";
    if (is_unsupported) obstacle->cause.hint += ", or pass --skip-unsupported";
    record_failure(test, obstacle->step, std::move(obstacle->cause), result);
    if (is_unsupported && options.skip_unsupported) result.verdict = Verdict::Skipped;
    if (options.records) result.transcript = transcribe(plan, test, result, std::nullopt);
    return result;
  }
  RunOptions fitted = options;
  if (options.shards > 1) {
    if (auto reason = reason_for_one_shard(plan, test, options)) {
      fitted.shards = 1;
      result.remarks.push_back(std::move(*reason));
    }
  }
  ModuleLogs logs{plan};
  fitted.observers.push_back(&logs);
  std::optional<report::Recorder> recorder;
  if (options.records) recorder.emplace(plan, reach.running, options.limits).join(fitted.observers);
  StepRunner runner{plan, test, fitted};
  if (recorder) recorder->look_at(runner.simulation());
  run_steps(runner, test, result);
  if (recorder) result.transcript = transcribe(plan, test, result, std::move(*recorder).finish({}));
  result.fields = runner.simulation().fields();
  result.warnings = std::move(reach.warnings);
  result.warnings.add(std::move(runner.warnings()));
  result.warnings.add(logs.warnings());
  if (result.verdict == Verdict::Failed) result.logs = logs.lines();
  note_ignored_time_bounds(runner.simulation(), result.warnings);
  return result;
}

}  // namespace flowsim::testing
