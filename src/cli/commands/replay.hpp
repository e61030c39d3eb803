#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/command.hpp"
#include "cli/render/progress.hpp"
#include "sim/input/feed.hpp"
#include "sim/input/player.hpp"

/// Playing input through a simulation, as every command that reads fixtures does.
namespace flowsim::cli {

struct InputOptions {
  std::vector<sim::InputFile> files;
  /// Each with the collection that it is for, or an empty name for all.
  std::vector<std::pair<std::string, doc::Pointer>> time_fields;
  std::optional<Duration> timeout;
};

struct ClockOptions {
  std::optional<Instant> start;
  std::uint64_t commit_every = 0;
  std::optional<Duration> advance;
  std::optional<Instant> until;
};

/// `--fixture` and `--input`.
Flags input_flags(InputOptions& options);
Flag time_field_flag(InputOptions& input);
/// `--time-field`, `--start` and the rest of what moves the clock or commits.
Flags clock_flags(InputOptions& input, ClockOptions& clock);

using Router = std::function<Result<sim::Route>(std::string_view name)>;

Result<std::unique_ptr<sim::Feed>> open_feed(const plan::Plan& plan, const InputOptions& input,
                                             const Limits& limits, Router route);

/// A player that answers a pipe at once, and shows its progress.
class Replay : public sim::Player {
 public:
  Replay(sim::Simulation& simulation, const ClockOptions& clock, std::deque<std::int64_t> sessions,
         Console& console);

  /// Starts the clock, plays the feed, and then moves the clock as the flags ask.
  Status run(sim::Feed& feed, std::uint64_t jobs);
  /// Adds notes on the input, and on reads that are still pending.
  void report_all(Diagnostics& notes, const InputOptions& input);
  bool clock_stood_still(const InputOptions& input) const;

 private:
  Result<bool> on_event(const sim::Event& event) override;
  Status on_idle() override { return console_.flush(); }

  sim::Simulation& simulation_;
  const ClockOptions& clock_;
  Console& console_;
  std::optional<Progress> progress_;
};

}  // namespace flowsim::cli
