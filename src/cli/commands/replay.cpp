#include "cli/commands/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "sim/input/read_ahead.hpp"

namespace flowsim::cli {
namespace {

Status add_file(InputOptions& options, sim::InputFile file) {
  const auto is_stdin = [](const sim::InputFile& other) { return other.path == "-"; };
  if (is_stdin(file) && std::any_of(options.files.begin(), options.files.end(), is_stdin)) {
    return bad_flag_value("standard input can be read only once");
  }
  options.files.push_back(std::move(file));
  return {};
}

Status add_input(InputOptions& options, const std::string& text) {
  const auto equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
    return bad_flag_value(fmt::format("`{}` is not NAME=FILE", text));
  }
  return add_file(options, {text.substr(equals + 1), text.substr(0, equals)});
}

Status add_time_field(InputOptions& options, const std::string& text) {
  const auto equals = text.starts_with('/') ? std::string::npos : text.find('=');
  const std::string name = equals == std::string::npos ? "" : text.substr(0, equals);
  const std::string written = text.substr(equals + 1);
  const auto pointer = doc::Pointer::parse(written);
  if (!pointer || pointer->is_root()) {
    return bad_flag_value(fmt::format("`{}` is not a JSON pointer, such as /created_at", written));
  }
  for (const auto& [other, field] : options.time_fields) {
    if (other == name) return bad_flag_value("a collection has only one time field");
  }
  options.time_fields.emplace_back(name, *pointer);
  return {};
}

Status blamed_on_flag(std::string_view flag, Status status) {
  if (!status && !status.error().where) status.error().message.insert(0, fmt::format("{}: ", flag));
  return status;
}

}  // namespace

Flags input_flags(InputOptions& options) {
  return {
      {.name = "--fixture",
       .value_name = "FILE",
       .help = "Replay this fixture, or standard input for -. Repeats",
       .take = [&options](const std::string& path) { return add_file(options, {path}); },
       .offers = Flag::Offers::Files,
       .repeats = true},
      {.name = "--input",
       .value_name = "NAME=FILE",
       .help = "Replay bare documents of NAME, committing every 1,000. Repeats",
       .take = [&options](const std::string& text) { return add_input(options, text); },
       .offers = Flag::Offers::Files,
       .repeats = true},
  };
}

Flag time_field_flag(InputOptions& input) {
  return {.name = "--time-field",
          .value_name = "[NAME=]POINTER",
          .help = "Before each document, move the clock to the time in this field. Repeats",
          .take = [&input](const std::string& text) { return add_time_field(input, text); },
          .repeats = true};
}

Flags clock_flags(InputOptions& input, ClockOptions& clock) {
  return {
      time_field_flag(input),
      instant_flag("--start", clock.start, "Start the clock here"),
      number_flag("--commit-every", 1, UINT64_MAX, clock.commit_every,
                  "Also commit after every N documents"),
      duration_flag("--advance", clock.advance, "After the input, move the clock on by this much"),
      instant_flag("--until", clock.until, "After the input, move the clock to here"),
      duration_flag("--timeout", input.timeout,
                    "End the input once a pipe has been silent for this long, by the wall clock"),
  };
}

Result<std::unique_ptr<sim::Feed>> open_feed(const plan::Plan& plan, const InputOptions& input,
                                             const Limits& limits, Router route) {
  sim::FeedOptions options{input.files, {std::move(route)}, limits, input.timeout};
  for (const auto& [name, field] : input.time_fields) {
    if (name.empty()) {
      options.intake.time_field = field;
      continue;
    }
    const auto named = options.intake.route(name);
    if (!named && named.error().hint.starts_with("did you mean")) return named.error();
    if (!named || !named->collection || !named->is_read) {
      return error("bad-time-field", {},
                   fmt::format("--time-field: nothing in this run reads {}", name))
          .with_hint("name the collection whose documents hold the time");
    }
    options.intake.time_fields[*named->collection] = field;
  }
  return sim::Feed::open(plan, std::move(options));
}

Replay::Replay(sim::Simulation& simulation, const ClockOptions& clock,
               std::deque<std::int64_t> sessions, Console& console)
    : Player{simulation, {clock.commit_every, std::move(sessions)}},
      simulation_{simulation},
      clock_{clock},
      console_{console} {}

Result<bool> Replay::on_event(const sim::Event& event) {
  progress_->update(documents(), event.bytes_read, simulation_.clock().now());
  return Player::on_event(event);
}

Status Replay::run(sim::Feed& feed, std::uint64_t jobs) {
  progress_.emplace(console_, feed.size());
  if (clock_.start) TRY(simulation_.move_to(*clock_.start));
  Status played = jobs > 1 ? sim::play_ahead(feed, *this) : feed.play(*this);
  if (!played && timed_out()) played.error().details.emplace_back("--timeout had ended the input");
  TRY(std::move(played));
  if (clock_.advance) TRY(blamed_on_flag("--advance", simulation_.advance(*clock_.advance)));
  // --until ends a run, and must not be taken for its start.
  if (clock_.until) simulation_.clock().mark_in_use();
  if (clock_.until) TRY(blamed_on_flag("--until", simulation_.move_to(*clock_.until)));
  return {};
}

bool Replay::clock_stood_still(const InputOptions& input) const {
  const sim::Clock& clock = simulation_.clock();
  return input.time_fields.empty() && clock.now() == clock.state().start;
}

void Replay::report_all(Diagnostics& notes, const InputOptions& input) {
  simulation_.report_windows(notes, clock_stood_still(input));
  report(notes);
  simulation_.fields().report(notes);
  if (const plan::Transform* bounded = simulation_.publisher().ignored_time_bounds()) {
    notes.add(note("time-bounds-ignored", bounded->spec->where,
                   "`notBefore` and `notAfter` were ignored, since nothing set the clock's start")
                  .with_hint("use --start, --time-field, or an `at` line first"));
  }
  const sim::ReadQueues& queues = simulation_.queues();
  if (queues.size() == 0) return;
  notes.add(
      note("pending-reads", {},
           fmt::format("{} still pending; the next is due at {}",
                       count_of(queues.size(), "delayed read"), format_instant(*queues.next_due())))
          .with_hint("run them with --advance, --until or --drain"));
}

}  // namespace flowsim::cli
