#include "sim/input/replay.hpp"

#include <fmt/core.h>

#include <string_view>
#include <variant>

#include "base/text.hpp"
#include "sim/input/read_ahead.hpp"

namespace flowsim::sim {
namespace {

/// The collection that `--time-field NAME=POINTER` is for.
Result<plan::CollectionId> time_field_collection(const Router& router, const std::string& name) {
  const Routing routing = router(name);
  const auto* route = std::get_if<Route>(&routing);
  if (route && route->collection && route->is_read) return *route->collection;
  // The router's own advice is meant for documents, so only a proposed spelling helps here.
  const auto* refusal = std::get_if<Refusal>(&routing);
  if (refusal && refusal->is_likely_misspelling) return refusal->reason;
  return error("bad-time-field", {},
               fmt::format("--time-field: nothing in this run reads {}", name))
      .with_hint("name the collection whose documents hold the time");
}

/// A move that the clock refuses has no line to point at, so its message names the flag.
Status name_flag(std::string_view flag, Status moved) {
  if (!moved && !moved.error().where) moved.error().message.insert(0, fmt::format("{}: ", flag));
  return moved;
}

Status move_clock_after_input(Simulation& simulation, const ClockOptions& clock) {
  if (clock.advance) TRY(name_flag("--advance", simulation.advance(*clock.advance)));
  if (!clock.until) return {};
  return name_flag("--until", simulation.run_until(*clock.until));
}

}  // namespace

Result<std::unique_ptr<MergedInput>> open_input(const plan::Plan& plan, const InputOptions& options,
                                                const Limits& limits, Router router) {
  CheckerOptions checker{std::move(router)};
  for (const auto& [name, field] : options.time_fields) {
    if (name.empty()) {
      checker.time_field = field;
    } else {
      const plan::CollectionId id = TRY(time_field_collection(checker.router, name));
      checker.time_fields[id] = field;
    }
  }
  return MergedInput::open(plan, {options.files, std::move(checker), limits, options.timeout});
}

Result<ReplayResult> replay(Simulation& simulation, MergedInput& input,
                            const ReplayOptions& options, const PlayerCallbacks& callbacks) {
  if (options.clock.start) TRY(simulation.move_to(*options.clock.start));

  Player player{
      simulation, {options.clock.commit_every, options.sessions, input.size()}, callbacks};
  Status played = simulation.with_commits_in_flight(
      [&] { return options.jobs > 1 ? play_ahead(input, player) : input.play(player); });
  // A timeout can cut a value short, which would otherwise look like a fault in the input.
  if (!played && player.timed_out()) {
    played.error().details.emplace_back("--timeout had ended the input");
  }
  TRY(std::move(played));

  TRY(move_clock_after_input(simulation, options.clock));
  return ReplayResult{player.documents(), player.notes()};
}

bool clock_stood_still(const Simulation& simulation, const InputOptions& options) {
  const Clock& clock = simulation.clock();
  return options.time_fields.empty() && clock.now() == clock.state().start;
}

Diagnostics end_of_run_notes(const Simulation& simulation, const InputOptions& options,
                             const ReplayResult& replayed) {
  Diagnostics notes;
  simulation.report_windows(notes, clock_stood_still(simulation, options));
  notes.add(replayed.notes);
  simulation.fields().report(notes);
  const Summary summary = simulation.summary();
  if (const plan::Transform* bounded = summary.ignored_time_bounds) {
    notes.add(note("time-bounds-ignored", bounded->spec->where,
                   "`notBefore` and `notAfter` were ignored, since nothing set the clock's start")
                  .with_hint("use --start, --time-field, or an `at` line first"));
  }
  if (summary.pending_reads > 0) {
    notes.add(note("pending-reads", {},
                   fmt::format("{} still pending; the next is due at {}",
                               count_of(summary.pending_reads, "delayed read"),
                               format_instant(*summary.next_due)))
                  .with_hint("run them with --advance, --until or --drain"));
  }
  return notes;
}

}  // namespace flowsim::sim
