#include <fmt/core.h>

#include <memory>
#include <utility>

#include "data/sql/analysis/result_rows.hpp"
#include "data/sql/tables.hpp"
#include "jobs/test/align_rows.hpp"
#include "jobs/test/steps/steps.hpp"

namespace flowsim::testing {

Status run_step(const plan::SeedState& step, const Location& where, StepRunner& runner) {
  // This fails if the derivation keeps no tables.
  TRY(runner.state_of(step.collection, where));
  const doc::Value key = step.key ? step.key->root() : doc::Value{};
  return runner.simulation().seed_state(runner.derivation_of(step.collection), step.sql, key);
}

Status run_step(const plan::VerifyState& step, const Location& where, StepRunner& runner) {
  sim::Simulation& simulation = runner.simulation();
  const sim::Options& options = simulation.options();
  const auto shards = TRY(runner.state_of(step.collection, where));
  // The query sees the rows of all shards together, so that one test serves any number of them.
  std::unique_ptr<sql::Database> united;
  if (shards.size() > 1) united = TRY(sql::unite(shards, {options.limits.steps}));
  sql::Database& state = united ? *united : *shards.front();
  auto rows = TRY(sql::query_rows(state, step.query, simulation.clock().now()));

  // Rows that the query does not order have no one right order once shards or chaos are in play.
  if ((united || options.choices) && !sql::orders_its_rows(step.query.text())) {
    align_rows(runner.differ(), step.rows, rows);
  }
  const std::string& name = runner.plan().collections[step.collection].name;
  return runner.expect({step.rows, std::move(rows)}, "row", where,
                       fmt::format("the state of {} is not as expected", name));
}

}  // namespace flowsim::testing
