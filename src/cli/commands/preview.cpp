#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/preview/options.hpp"
#include "cli/commands/preview/printer.hpp"
#include "cli/commands/preview/scope.hpp"
#include "cli/commands/preview/stats.hpp"
#include "cli/commands/preview/trace.hpp"
#include "sim/state/saved_state.hpp"

namespace flowsim::cli {
namespace {

/// Notices a derivation that read several inputs before it could see its own output for the first.
class SelfReadWatch final : public sim::Listener<sim::Committed> {
 public:
  explicit SelfReadWatch(const plan::Plan& plan) : plan_{plan} {}

  Status on(const sim::Committed& commit) override {
    if (commit.outside_reads < 2 || self_read_) return {};
    const plan::Derivation& derivation = plan_.derivations[commit.derivation];
    for (const plan::Transform& transform : derivation.transforms) {
      if (transform.source == derivation.collection) self_read_ = &transform;
    }
    return {};
  }

  void report(Diagnostics& notes) const {
    if (!self_read_) return;
    notes.add(
        note("batched-self-read", self_read_->spec->where,
             "several inputs shared a transaction, and this self-read ran only after it")
            .with_hint("pass --commit-every 1 to let each input see the effects of the last"));
  }

 private:
  const plan::Plan& plan_;
  const plan::Transform* self_read_ = nullptr;
};

PreviewFormat format_of(const PreviewOptions& options) {
  if (options.output == "table") return PreviewFormat::Table;
  return options.output == "pairs" || options.all ? PreviewFormat::Pairs : PreviewFormat::Lines;
}

Result<sim::Options> simulation_options(const PreviewOptions& options, const Scope& scope) {
  sim::Options simulated{.running = scope.running,
                         .shards = static_cast<std::uint32_t>(options.shards),
                         .seed = options.seed,
                         .limits = options.limits};
  if (options.seed_state.empty()) return simulated;
  const MappedText text{TRY(load_text(disk(), options.seed_state))};
  const auto previewed =
      std::find(scope.shown.begin(), scope.shown.end(), true) - scope.shown.begin();
  simulated.seed_state[previewed] = TRY(sql::split_script(text, sql::Ending::Any));
  return simulated;
}

/// Null without a state flag.
Result<std::unique_ptr<sim::SavedState>> open_saved_state(const PreviewOptions& options) {
  using Access = sim::StateFolder::Access;
  const bool saves = !options.state_dir.empty();
  const std::string& path = saves ? options.state_dir : options.state_from;
  if (path.empty()) return nullptr;
  auto state = std::make_unique<sim::SavedState>(
      TRY(sim::StateFolder::open(path, saves ? Access::ReadWrite : Access::Read)));
  if (!state->exists() || (!options.clock.start && options.seed_state.empty())) return state;
  return error("already-started", {},
               fmt::format("{} is for a first run, and this one continues from {}",
                           options.clock.start ? "--start" : "--seed-state", path))
      .with_hint("leave the flag out, or name a new folder to start afresh");
}

Status print_ending(sim::Simulation& simulation, const PreviewOptions& options, const Scope& scope,
                    Console& console) {
  for (plan::DerivationId id = 0; id < scope.shown.size(); ++id) {
    if (!scope.shown[id]) continue;
    // A seed runs when its shard opens, and a faulty one must fail even if no input got there.
    if (!options.seed_state.empty()) TRY(simulation.state_of(id));
    if (options.dump_state) TRY(dump_state(simulation, id, console));
  }
  if (options.output_state) console.print("[\"connectorState\",{\"updated\":{}}]\n");
  return console.flush();
}

Status run_preview(const plan::Plan& plan, const Scope& scope, const PreviewOptions& options,
                   Console& console) {
  const auto state = TRY(open_saved_state(options));
  const auto input = TRY(sim::open_input(plan, options.input, options.limits,
                                         scope.router(plan, options.ignore_unknown)));
  Printer printer{plan, scope.shown, {format_of(options), options.reduced}, console};
  SelfReadWatch self_reads{plan};
  Trace trace{plan, scope.running, console};
  Stats stats;
  sim::Options simulated = TRY(simulation_options(options, scope));
  simulated.observers = {&printer, &self_reads};
  if (options.stats) simulated.observers.push_back(&stats);
  // First, so that the trace of a commit comes before its documents.
  if (options.trace) simulated.observers.insert(simulated.observers.begin(), &trace);

  sim::Simulation simulation{plan, std::move(simulated)};
  if (state) {
    TRY(state->resume(simulation));
    // A read is overdue if its delay was shortened, or its derivation sat out the last run.
    TRY(simulation.settle());
  }
  sim::PlayerCallbacks callbacks = console_callbacks(console);
  if (options.output_state) {
    // SQLite's connector has no state to show in these lines.
    callbacks.on_transaction = [&console] {
      console.print("[\"connectorState\",{}]\n");
      return console.flush_if_full();
    };
  }
  const sim::ReplayResult replayed = TRY(
      sim::replay(simulation, *input, {options.clock, options.sessions, options.jobs}, callbacks));
  if (options.drain) TRY(simulation.drain(scope.running));
  TRY(printer.finish());
  TRY(print_ending(simulation, options, scope, console));
  if (options.stats) console.tell(TRY(stats.render(simulation)));

  Diagnostics notes;
  scope.report_stand_ins(plan, notes);
  self_reads.report(notes);
  notes.add(sim::end_of_run_notes(simulation, options.input, replayed));
  if (simulation.summary().holds_results && options.state_dir.empty()) {
    notes.add(note("open-windows", {}, "some windows are still open, and have not been printed")
                  .with_hint("close them with --drain"));
  }
  if (state) state->report_idle(simulation, notes);
  console.report(notes);
  // Last, so that the state never gets ahead of output that could not be written.
  return options.state_dir.empty() ? Status{} : state->save(simulation);
}

Exit preview(const PreviewOptions& options, Console& console) {
  if (!options.state_dir.empty() && !options.state_from.empty()) {
    return misused(console, "pass --state-dir or --state-from, not both",
                   "to branch off, copy the folder and give the copy to --state-dir");
  }
  if (options.input.files.empty() && options.state_dir.empty() && options.state_from.empty()) {
    return misused(console, "there is no input to replay",
                   "pass --fixture FILE, or --input NAME=FILE");
  }
  if (options.all && !options.name.empty())
    return misused(console, "pass --name or --all, not both");
  const auto plan = load_plan(options.source, options.limits, console);
  if (!plan) return Exit::Failed;

  auto scope = options.all ? Scope::of_all(*plan) : Scope::of_one(*plan, options.name);
  if (!scope) {
    console.report(scope.error());
    return scope.error().code == "usage" ? Exit::Misused : Exit::Failed;
  }
  if (!options.seed_state.empty() &&
      std::count(scope->shown.begin(), scope->shown.end(), true) > 1) {
    return misused(console, "--seed-state is for one derivation", "choose it with --name");
  }
  return console.conclude(run_preview(*plan, *scope, options, console));
}

}  // namespace

Command preview_command() {
  auto options = std::make_shared<PreviewOptions>();
  return {.name = "preview",
          .summary = "Replay input, and print what a derivation publishes",
          .flags = preview_flags(*options),
          .examples = {"flowsim preview --fixture fixture.jsonl --advance 24h --dump-state",
                       "flowsim preview --input acme/orders=orders.jsonl --time-field /placed_at"},
          .run = [options](Console& console) { return preview(*options, console); }};
}

}  // namespace flowsim::cli
