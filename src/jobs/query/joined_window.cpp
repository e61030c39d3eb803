#include "jobs/query/joined_window.hpp"

#include <utility>

#include "engines/stream/streaming/program.hpp"
#include "engines/stream/tables/joined_rows.hpp"

namespace flowsim::query {
namespace {

/// Hands on what is published to one collection.
class ResultListener final : public sim::Listener<sim::Published> {
 public:
  ResultListener(plan::CollectionId results, FunctionRef<Status(doc::Value, const Origin&)> give)
      : results_{results}, give_{give} {}

  Status on(const sim::Published& published) override {
    return published.collection == results_ ? give_(published.document, published.origin)
                                            : Status{};
  }

 private:
  plan::CollectionId results_;
  FunctionRef<Status(doc::Value, const Origin&)> give_;
};

}  // namespace

Result<Diagnostics> run_joined_window(const JoinedWindow& window, const JoinedInput& input,
                                      const Options& options,
                                      FunctionRef<Status(doc::Value, const Origin&)> give) {
  Diagnostics notes;
  const stream::JoinedRows joined =
      TRY(stream::JoinedRows::match(window.script, *window.select, input.rows, options.limits,
                                    options.seed, input.clock.now(), notes));
  plan::Plan plan;
  const std::string& stream_name = window.select->core().from.front().relation.name;
  const plan::CollectionId rows = plan.add_unlisted_collection(stream_name);
  const plan::CollectionId results = plan.add_unlisted_collection(window.name);
  auto program = TRY(stream::SelectProgram::compile(window.script, joined.select()));
  plan.derivations.push_back(
      {.name = window.name, .collection = results, .program = std::move(program)});
  plan.derivations.back().transforms.push_back({.name = stream_name, .source = rows});

  ResultListener listener{results, give};
  const plan::DerivationSet running{true};
  sim::Simulation simulation{plan,
                             {.running = running,
                              .seed = options.seed,
                              .limits = options.limits,
                              .observers = {&listener}}};
  if (input.clock.state().start_was_set) TRY(simulation.move_to(input.clock.state().start));
  const auto commit_and_reach = [&](Instant time) {
    return simulation.advance(time - simulation.clock().now());
  };
  std::uint64_t transaction = 0;
  TRY(joined.for_each([&](std::size_t place, doc::Value document) -> Status {
    const Arrival& arrival = input.arrivals[place];
    const Instant published = input.rows.front()->published[place];
    if (std::exchange(transaction, arrival.transaction) != arrival.transaction ||
        published != simulation.clock().now())
      TRY(commit_and_reach(published));
    return simulation.publish(rows, document, arrival.origin);
  }));
  TRY(commit_and_reach(input.clock.now()));
  if (!options.no_drain || window.select->results.is_table) TRY(simulation.drain(running));
  notes.add(sim::end_of_run_notes(simulation, options.input, {}));
  return notes;
}

}  // namespace flowsim::query
