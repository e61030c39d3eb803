#pragma once

#include <string>
#include <string_view>

#include "cli/commands/command.hpp"
#include "cli/render/console.hpp"
#include "jobs/preview/options.hpp"
#include "sim/input/replay.hpp"

/// What the commands that replay input have in common.
namespace flowsim::cli {

/// `--fixture` and `--input`.
Flags input_flags(sim::InputOptions& options);
Flag time_field_flag(sim::InputOptions& input);
/// `--time-field`, `--start` and the rest of what moves the clock or commits.
Flags clock_flags(sim::InputOptions& input, sim::ClockOptions& clock);
/// All of those, and the rest that say what a preview replays and where it ends.
Flags replay_flags(preview::Options& options);
Flag seed_state_flag(std::string& file);

Status check_has_input(const sim::InputOptions& input);
/// Fails if there is a stop, and the clock is also to move on after the input.
Status check_stop(const sim::Stop& stop, const sim::ClockOptions& clock, bool drains);

/// Callbacks that show progress on a terminal, and write out held results whenever a pipe falls
/// silent, since its writer may be waiting for them. They borrow `console`.
sim::PlayerCallbacks console_callbacks(Console& console);
/// Shows a line that a module printed.
void tell_log(Console& console, std::string_view derivation, std::string_view text);

}  // namespace flowsim::cli
