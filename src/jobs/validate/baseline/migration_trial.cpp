#include "jobs/validate/baseline/migration_trial.hpp"

#include <fmt/core.h>

#include "jobs/test/step_runner.hpp"

namespace flowsim::baseline {
namespace {

/// Runs a step only for the state that it builds.
Status run_for_state(testing::StepRunner& runner, const plan::Step& step) {
  const plan::StepTraits traits = step.traits();
  if (traits.checks_state) return {};
  if (traits.uses_state_of &&
      !runner.simulation().runs(runner.derivation_of(*traits.uses_state_of)))
    return {};
  Status ran = runner.run(step);
  // An unmet expectation leaves the state as good as a met one.
  if (runner.mismatch()) return {};
  return ran;
}

/// How many steps to run for the state that `try_upgrades` wants. Only running them all can tell
/// which is the last to make the clock jump.
std::size_t count_steps_to_state(const plan::Plan& plan, const plan::Test& test,
                                 const testing::RunOptions& options, Diagnostics& found) {
  testing::StepRunner runner{plan, test, options};
  std::optional<std::size_t> last_move;
  for (std::size_t index = 0; index <= test.steps.size(); ++index) {
    // One turn past the last step is the end of the test, which runs delayed reads too.
    const Instant before = runner.simulation().clock().now();
    const Status ran =
        index < test.steps.size() ? run_for_state(runner, test.steps[index]) : runner.finish();
    if (!runner.is_timed() && runner.simulation().clock().now() != before) last_move = index;
    if (ran) continue;
    found.add(note("baseline-test-failed", {},
                   fmt::format("the baseline's test {} stops early, so new migrations were tried "
                               "on only part of its state",
                               test.name))
                  .with_detail(ran.error().message));
    return last_move.value_or(index);
  }
  return last_move.value_or(test.steps.size());
}

/// Saves the old state and opens it with the new program, which runs the new migrations.
Status try_upgrade(sim::Simulation& simulation, const Upgrade& upgrade) {
  const std::string saved = TRY(simulation.save_shard(upgrade.derivation, 0));
  const sim::Clock::State& clock = simulation.clock().state();
  TRY(upgrade.program->open({.start = clock.start,
                             .now = clock.now,
                             .limits = simulation.options().limits,
                             .saved = saved}));
  return {};
}

Diagnostic fails_on_state(Diagnostic cause, const plan::Derivation& derivation,
                          const plan::Test& test) {
  return error("migration-fails-on-state", std::move(cause.where),
               "this migration fails on existing rows: " + cause.message)
      .with_detail(fmt::format("on the state of {} that the baseline's test {} builds",
                               derivation.name, test.name))
      .with_hint("make the migration repair or allow the rows that the published lambdas write");
}

}  // namespace

void try_upgrades(const plan::Plan& published, std::vector<Upgrade> upgrades, const Limits& limits,
                  Diagnostics& found) {
  const testing::RunOptions options{.limits = limits};
  for (const plan::Test& test : published.tests) {
    if (upgrades.empty()) return;
    const std::size_t steps = count_steps_to_state(published, test, options, found);
    testing::StepRunner runner{published, test, options};
    for (std::size_t index = 0; index < steps; ++index) {
      if (!collect(run_for_state(runner, test.steps[index]), found)) return;
    }
    // An upgrade that fails is reported once, and not tried on later tests.
    std::erase_if(upgrades, [&](const Upgrade& upgrade) {
      Status tried = try_upgrade(runner.simulation(), upgrade);
      if (tried) return false;
      found.add(fails_on_state(std::move(tried.error()), published.derivations[upgrade.derivation],
                               test));
      return true;
    });
  }
}

}  // namespace flowsim::baseline
