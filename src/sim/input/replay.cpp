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

Status play(Simulation& simulation, MergedInput& input, Player& player, std::uint64_t jobs) {
  Status played = simulation.with_commits_in_flight(
      [&] { return jobs > 1 ? play_ahead(input, player) : input.play(player); });
  // A timeout can cut a value short, which would otherwise look like a fault in the input.
  if (!played && player.timed_out()) {
    played.error().details.emplace_back("--timeout had ended the input");
  }
  TRY(std::move(played));

  const std::optional<InputLine>& line = input.options().stop.line;
  if (!line || player.has_stopped()) return {};
  return error(
             "line-not-reached", {},
             fmt::format("--stop-at: the input ended before line {} of {}", line->line, line->file))
      .with_hint("name an earlier line");
}

Status move_clock_after_input(Player& player, const ClockOptions& clock, const Stop& stop) {
  if (clock.advance) TRY(name_flag("--advance", player.advance(*clock.advance)));
  if (clock.until) TRY(name_flag("--until", player.run_until(*clock.until)));
  if (clock.at_least) TRY(name_flag("--upgrade-at", player.reach(*clock.at_least)));
  if (!stop.instant) return {};
  return name_flag(stop.is_pause ? "--upgrade-at" : "--stop-at", player.reach(*stop.instant));
}

}  // namespace

Result<std::unique_ptr<MergedInput>> open_input(const plan::Plan& plan, const InputOptions& options,
                                                const Limits& limits, Router router) {
  CheckerOptions checker{.router = std::move(router), .validates = !options.is_known_valid};
  for (const auto& [name, field] : options.time_fields) {
    if (name.empty()) {
      checker.time_field = field;
    } else {
      const plan::CollectionId id = TRY(time_field_collection(checker.router, name));
      checker.time_fields[id] = field;
    }
  }
  return MergedInput::open(plan, {options.files, std::move(checker), limits, options.timeout,
                                  options.stop, options.from});
}

Result<ReplayResult> replay(Simulation& simulation, MergedInput& input,
                            const ReplayOptions& options, const PlayerCallbacks& callbacks) {
  const Stop& stop = input.options().stop;
  Player player{simulation,
                {options.clock.commit_every, options.sessions, input.size(), stop,
                 input.options().from.head_start},
                callbacks};
  if (options.clock.start) TRY(player.move_to(*options.clock.start));

  // --start or saved state may have put the clock past the stop. A pause then comes at once.
  const Clock& clock = simulation.clock();
  if (clock.can_start() || clock.now() <= stop.instant.value_or(Instant::max())) {
    TRY(play(simulation, input, player, options.jobs));
    TRY(player.start());
    TRY(move_clock_after_input(player, options.clock, stop));
  } else if (!stop.is_pause) {
    TRY(name_flag("--stop-at", clock.check_target(*stop.instant)));
  }
  if (stop.is_pause && callbacks.on_pause) callbacks.on_pause(player.bookmark());
  return ReplayResult{player.documents(), player.notes()};
}

bool clock_stood_still(const Simulation& simulation, const InputOptions& options) {
  const Clock& clock = simulation.clock();
  return options.time_fields.empty() && clock.now() == clock.state().start;
}

std::string hint_to_finish(const InputOptions& options, std::string usual) {
  return options.stop.is_set() ? "to see more, stop later" : std::move(usual);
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
    notes.add(
        note("pending-reads", {},
             fmt::format("{} still pending; the next is due at {}",
                         count_of(summary.pending_reads, "delayed read"),
                         format_instant(*summary.next_due)))
            .with_hint(hint_to_finish(options, "run them with --advance, --until or --drain")));
  }
  return notes;
}

}  // namespace flowsim::sim
