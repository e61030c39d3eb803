#include "testing/run.hpp"

#include "testing/steps.hpp"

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
  StepRunner runner{plan, test, options};
  run_steps(runner, test, outcome);
  outcome.fields = runner.simulation().fields();
  return outcome;
}

}  // namespace flowsim::testing
