#include "jobs/preview/replay_once.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "base/assert.hpp"
#include "data/sql/tables.hpp"
#include "jobs/preview/clock_relay.hpp"
#include "jobs/preview/output.hpp"
#include "jobs/preview/report/recorder.hpp"
#include "jobs/preview/self_read_watch.hpp"
#include "jobs/preview/stats.hpp"
#include "sim/input/replay.hpp"
#include "sim/plan/empty_sql.hpp"
#include "sim/scheduler/first_warnings.hpp"
#include "sim/state/saved_state.hpp"

namespace flowsim::preview {
namespace {

/// Passes on what modules print, and each one's first warning about that.
class LogRelay final : public sim::Listener<sim::Logged> {
 public:
  explicit LogRelay(Sink& sink) : sink_{sink} {}

  Status on(const sim::Logged& logged) override {
    sink_.on_log(logged.derivation, logged.log.text);
    if (const Diagnostic* warning = first_warnings_.of(logged)) {
      Diagnostics warnings;
      warnings.add(*warning);
      sink_.on_diagnostics(warnings);
    }
    return {};
  }

 private:
  Sink& sink_;
  sim::FirstWarnings first_warnings_;
};

/// Null if the options name no state folder.
Result<std::unique_ptr<sim::SavedState>> open_saved_state(const Options& options) {
  using Access = sim::StateFolder::Access;
  ASSERT(options.state_dir.empty() || options.state_from.empty());
  const bool saves = !options.state_dir.empty();
  const std::string& path = saves ? options.state_dir : options.state_from;
  if (path.empty()) return nullptr;

  auto state = std::make_unique<sim::SavedState>(
      TRY(sim::StateFolder::open(path, saves ? Access::ReadWrite : Access::Read)));
  const bool sets_start = options.replay.clock.start.has_value();
  if (state->exists() && (sets_start || !options.seed_state.empty())) {
    return error("already-started", {},
                 fmt::format("{} is for a first run, and this one continues from {}",
                             sets_start ? "--start" : "--seed-state", path))
        .with_hint("leave the flag out, or name a new folder to start afresh");
  }
  return state;
}

Result<sim::Options> simulation_options(const FileSource& files, const Scope& scope,
                                        const Options& options) {
  sim::Options simulated{.running = scope.running,
                         .shards = static_cast<std::uint32_t>(options.shards),
                         .seed = options.seed,
                         .shards_share_random = options.shards_share_random,
                         .limits = options.limits,
                         .choices = options.choices,
                         .spreads_shards = options.choices == nullptr,
                         .jobs = options.replay.jobs};
  for (const plan::DerivationId id : scope.shown) {
    if (options.initial_state) simulated.initial_state[id] = options.initial_state;
  }
  if (options.seed_state.empty() || scope.shown.empty()) return simulated;
  ASSERT(scope.shown.size() == 1);
  const MappedText text{TRY(load_text(files, options.seed_state))};
  simulated.seed_state[scope.shown.front()] = TRY(sql::split_script(text, sql::Ending::Any));
  return simulated;
}

Status give_state_rows(sim::Simulation& simulation, plan::DerivationId id, Sink& sink) {
  const auto shards = TRY(simulation.state_of(id));
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    for (const std::string& table : TRY(sql::user_tables(*shards[shard]))) {
      sink.begin_table({id, shard, table});
      TRY(sql::for_each_row(*shards[shard], table,
                            [&](doc::Value row) { return sink.on_row(row); }));
    }
  }
  return {};
}

/// As flowctl does, it shows one shard of one derivation. Only a module has such a state.
Status give_connector_state(sim::Simulation& simulation, plan::DerivationId id, Sink& sink) {
  if (!simulation.plan().derivations[id].module) {
    sink.on_connector_state("{}");
    return {};
  }
  auto state = TRY(TRY(simulation.state_of(id)).front()->prepare_own("SELECT value FROM state"));
  while (TRY(state.step())) sink.on_connector_state(state.text_at(0));
  return {};
}

Status end_results(sim::Simulation& simulation, const Scope& scope, const Options& options,
                   Sink& sink) {
  for (const plan::DerivationId id : scope.shown) {
    // Seed SQL runs when a shard opens, which asking for its state forces. A faulty seed must fail
    // the run even if no input reached that shard.
    if (!options.seed_state.empty()) TRY(simulation.state_of(id));
    if (options.dump_state) TRY(give_state_rows(simulation, id, sink));
  }
  if (options.output_state) TRY(give_connector_state(simulation, scope.shown.front(), sink));
  return sink.end_results();
}

/// Bare documents carry no moves of the clock. Without a time field they are all read at once, so a
/// window that a delayed read should shorten only grows, and its figures look right but are not.
void note_if_read_at_once(const plan::Plan& plan, const Scope& scope,
                          const sim::InputOptions& input, std::uint64_t documents,
                          Diagnostics& notes) {
  const auto is_bare = [](const sim::InputFile& file) { return file.collection.has_value(); };
  if (documents < 2 || !input.time_fields.empty() || !std::ranges::all_of(input.files, is_bare))
    return;
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    for (const plan::Transform& transform : plan.derivations[id].transforms) {
      if (!scope.running[id] || transform.read_delay == Duration{0}) continue;
      notes.add(
          note("clock-never-moved", {},
               fmt::format("all {} documents came at one instant, so the readDelay of {} never ran "
                           "out between them",
                           documents, transform.name))
              .with_hint(
                  "pass --time-field POINTER; for a dump of a collection, that is /_meta/uuid"));
      return;
    }
  }
}

/// A file that was not saved would otherwise look like a derivation that publishes nothing.
void warn_of_empty_sql(const plan::Plan& plan, const Scope& scope, const Options& options,
                       const sim::Options& simulated, Diagnostics& notes) {
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    if (scope.running[id]) plan::find_empty_lambdas(plan.derivations[id], notes);
  }
  for (const auto& [id, statements] : simulated.seed_state) {
    if (!statements.empty()) continue;
    notes.add(warning("empty-sql", {}, fmt::format("{} has no statement", options.seed_state))
                  .with_hint("write its SQL, or leave out --seed-state"));
  }
}

}  // namespace

Status replay_once(const FileSource& files, const plan::Plan& plan, const Scope& scope,
                   const Options& options, Sink& sink, const Pass& pass) {
  // Documents in the simulation point at file names that these two own, so they are made first.
  const auto state = TRY(open_saved_state(options));
  const auto input = TRY(sim::open_input(plan, options.input, options.limits,
                                         scope.router(plan, options.ignore_unknown)));
  const bool saves = pass.may_save && !options.state_dir.empty();

  Output output{plan, scope, options.reduced, sink};
  ClockRelay clock_relay{scope, sink};
  SelfReadWatch self_reads{plan};
  StatsCounter stats;
  LogRelay logs{sink};
  sim::Options simulated = TRY(simulation_options(files, scope, options));
  Listeners listeners = sink.begin(plan, scope);
  // The sink's observers come first, so that the trace of a commit precedes its documents.
  simulated.observers = listeners.observers;
  simulated.observers.push_back(&logs);
  if (listeners.follows_clock) simulated.observers.push_back(&clock_relay);
  if (!pass.in_place_of_documents) simulated.observers.push_back(&output);
  if (pass.observer != nullptr) simulated.observers.push_back(pass.observer);
  simulated.observers.push_back(&self_reads);
  if (options.stats) stats.join(simulated.observers);
  std::optional<report::Recorder> recorder;
  if (options.recording) {
    recorder.emplace(plan, scope.running, options.limits).join(simulated.observers);
  }
  sim::Simulation simulation{plan, std::move(simulated)};
  std::optional<report::Recorder::Take> take;
  if (recorder) take.emplace(*recorder, simulation, scope.shown, *options.recording);

  if (state) TRY(state->resume(simulation));
  if (options.stats) TRY(stats.begin(simulation));
  if (listeners.follows_clock) clock_relay.follow(simulation.clock(), listeners.input);
  // A saved read may be overdue: its delay was shortened, or the last run left it out.
  if (state) TRY(simulation.settle());
  const sim::ReplayResult replayed =
      TRY(sim::replay(simulation, *input, options.replay, listeners.input));
  if (options.drain) TRY(simulation.drain(scope.running));

  if (listeners.follows_clock) TRY(clock_relay.finish());
  TRY(pass.in_place_of_documents ? pass.in_place_of_documents() : output.finish());
  TRY(end_results(simulation, scope, options, sink));
  if (options.stats) sink.on_stats(TRY(stats.finish(simulation)));

  Diagnostics notes;
  scope.report_unrunnable(plan, notes);
  self_reads.report(notes);
  warn_of_empty_sql(plan, scope, options, simulation.options(), notes);
  if (!state) note_if_read_at_once(plan, scope, options.input, replayed.documents, notes);
  notes.add(sim::end_of_run_notes(simulation, options.input, replayed));
  if (simulation.summary().holds_results && !saves) {
    notes.add(note("open-windows", {}, "some windows are still open, and have not been printed")
                  .with_hint(sim::hint_to_finish(options.input, "close them with --drain")));
  }
  if (state && state->exists() && options.reduced) {
    notes.add(note("reduced-this-run", {},
                   fmt::format("--reduced covers this run alone, and not the runs saved in {}",
                               state->path()))
                  .with_hint("for whole totals, replay all the input in one run"));
  }
  if (state) state->report_idle(simulation, notes);
  sink.on_diagnostics(notes);

  // Last, so that the state never gets ahead of output that could not be written.
  return saves ? state->save(simulation) : Status{};
}

}  // namespace flowsim::preview
