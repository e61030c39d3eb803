#include <fmt/core.h>

#include <map>
#include <utility>
#include <vector>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "jobs/test/steps/steps.hpp"
#include "sim/input/replay.hpp"

namespace flowsim::testing {

sim::Router route_to_any_collection(const plan::Plan& plan) {
  return [&plan](std::string_view name) -> sim::Routing {
    if (const auto id = plan.find_collection(name)) return sim::Route{id};
    return sim::Refusal{
        error("unknown-collection", {},
              fmt::format("the catalog neither defines nor reads {}", abbreviate(name)))
            .with_hint(
                did_you_mean(name, plan.collection_names(), "remove its documents from the file"))};
  };
}

Status run_step(const plan::Replay& step, const Location&, StepRunner& runner) {
  const plan::Plan& plan = runner.plan();
  sim::Simulation& simulation = runner.simulation();
  sim::InputOptions options{.files = {{step.path}}};
  if (step.time_field) options.time_fields.emplace_back("", *step.time_field);
  sim::MergedInput& input = runner.keep(TRY(
      sim::open_input(plan, options, simulation.options().limits, route_to_any_collection(plan))));

  // What derivations write is kept as they commit it. The fixture's own documents are not.
  std::map<plan::CollectionId, std::size_t> published_before;
  for (const plan::CollectionId id : runner.checked_collections()) {
    const auto derivation = plan.derivation_of(id);
    if (!derivation || !simulation.runs(*derivation))
      published_before[id] = runner.journal().published(id).size();
  }
  const sim::Clock::State clock = simulation.clock().state();
  runner.warnings().add(TRY(sim::replay(simulation, input, {})).notes);
  if (simulation.clock().now() != clock.now || simulation.clock().state().start_was_set)
    runner.become_timed();

  for (const auto& [id, before] : published_before) {
    std::vector<schema::Combined> written;
    for (const Stamped& one : std::span{runner.journal().published(id)}.subspan(before)) {
      written.push_back({one.document, {one.origin}});
    }
    TRY(runner.keep_written(id, written));
  }
  return {};
}

// fuzz/property.hpp puts histories in this step's place. Whoever runs a test as it stands, as the
// check against a baseline does, gets the shortest history, which is no step at all.
Status run_step(const plan::Fuzz&, const Location&, StepRunner&) { return {}; }

}  // namespace flowsim::testing
