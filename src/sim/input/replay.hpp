#pragma once

// Replaying is how recorded input gets into a simulation. This header is the way into the folder.
// A job opens its files with `open_input`, makes a `Simulation`, and hands both to `replay`. It
// may then drain the simulation or read its state, and ends with `end_of_run_notes`.
//
// Behind that, each line of input passes these stages, in this order:
//
//   TextInput        reads a file or a pipe a piece at a time, as UTF-8
//   ValueReader      cuts the text into JSON values
//   FixtureReader    says what a value is: a document, a commit, or a move of the clock
//   DocumentChecker  finds a document's collection and time, and checks it against the schema
//   MergedInput      joins all the files into one sequence of `InputEvent`s
//   Player           publishes, commits and moves the clock, as each event asks
//
// Only the last stage touches the simulation, so `play_ahead` can run the rest on a second thread.

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/input/merged_input.hpp"
#include "sim/input/player.hpp"
#include "sim/input/route.hpp"
#include "sim/input/stop.hpp"
#include "sim/scheduler/simulation.hpp"

namespace flowsim::sim {

/// What to read.
struct InputOptions {
  std::vector<InputFile> files;
  /// Where documents say what time it is. Each pointer comes with the name of the collection that
  /// it is for, or with an empty name if it is for all the others.
  std::vector<std::pair<std::string, doc::Pointer>> time_fields;
  /// How long a pipe may be silent, by the wall clock, before its input counts as ended.
  std::optional<Duration> timeout;
  Stop stop;
  Bookmark from;
  /// An earlier replay of this plan found all of it valid, so this one need not look again.
  bool is_known_valid = false;
};

/// How the clock moves and when transactions end, beyond what the input itself says.
struct ClockOptions {
  std::optional<Instant> start;
  /// Also commit after this many documents, unless it is 0.
  std::uint64_t commit_every = 0;
  /// After the input, the clock moves on by `advance`, and then to `until`.
  std::optional<Duration> advance;
  std::optional<Instant> until;
  /// Last, it moves to this, unless it is further already.
  std::optional<Instant> at_least;
};

struct ReplayOptions {
  ClockOptions clock;
  /// As in `PlayerOptions`.
  std::deque<std::int64_t> sessions;
  /// With more than one, the input is parsed and checked on a second thread.
  std::uint64_t jobs = 1;
};

/// What a replay found in its input.
struct ReplayResult {
  /// How many were published.
  std::uint64_t documents = 0;
  /// On input that had less effect than the user may think, such as documents that nothing read.
  Diagnostics notes;
};

/// Opens every file and checks the names in `options`, but reads nothing yet. Borrows `plan`. Keep
/// the input for as long as the simulation: the origin of each document points into it.
Result<std::unique_ptr<MergedInput>> open_input(const plan::Plan& plan, const InputOptions& options,
                                                const Limits& limits, Router router);

/// Starts the clock, plays `input` to its end or its stop, and then moves the clock as `options`
/// ask. Reads that are due later stay pending. An input can be played only once.
Result<ReplayResult> replay(Simulation& simulation, MergedInput& input,
                            const ReplayOptions& options, const PlayerCallbacks& callbacks = {});

/// Whether nothing has moved the clock and no time field could have, which makes any window that
/// goes by the clock suspect.
bool clock_stood_still(const Simulation& simulation, const InputOptions& options);

/// How to finish what a run left undone: `usual`, unless the run was stopped early on purpose.
std::string hint_to_finish(const InputOptions& options, std::string usual);

/// The notes of `replayed`, with what the simulation has to say once a run is over: of late rows,
/// of fields that were never there, and of reads that are still pending.
Diagnostics end_of_run_notes(const Simulation& simulation, const InputOptions& options,
                             const ReplayResult& replayed);

}  // namespace flowsim::sim
