#include "cli/commands/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "cli/render/progress.hpp"

namespace flowsim::cli {
namespace {

Status add_file(sim::InputOptions& options, sim::InputFile file) {
  const auto is_stdin = [](const sim::InputFile& other) { return other.path == "-"; };
  if (is_stdin(file) && std::any_of(options.files.begin(), options.files.end(), is_stdin)) {
    return bad_flag_value("standard input can be read only once");
  }
  options.files.push_back(std::move(file));
  return {};
}

Status add_input(sim::InputOptions& options, const std::string& text) {
  const auto equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || equals + 1 == text.size()) {
    return bad_flag_value(fmt::format("`{}` is not NAME=FILE", text));
  }
  return add_file(options, {text.substr(equals + 1), text.substr(0, equals)});
}

Status add_time_field(sim::InputOptions& options, const std::string& text) {
  const auto equals = text.starts_with('/') ? std::string::npos : text.find('=');
  const std::string name = equals == std::string::npos ? "" : text.substr(0, equals);
  const std::string written = text.substr(equals + 1);
  const auto pointer = doc::Pointer::parse(written);
  if (!pointer || pointer->is_root()) {
    const bool lacks_slash = !written.empty() && !written.starts_with('/');
    return bad_flag_value(fmt::format("`{}` is not a JSON pointer, such as /created_at", written))
        .with_hint(lacks_slash ? proposal("/" + replace_all(written, ".", "/")) : "");
  }
  for (const auto& [other, field] : options.time_fields) {
    if (other == name) return bad_flag_value("a collection has only one time field");
  }
  options.time_fields.emplace_back(name, *pointer);
  return {};
}

Status take_stop(sim::Stop& stop, const std::string& text) {
  stop = {.instant = parse_instant(text)};
  if (stop.instant) return {};
  const auto colon = text.rfind(':');
  const auto line = parse_number<std::uint64_t>(std::string_view{text}.substr(colon + 1));
  // An instant that does not exist, such as 2024-06-31T10:15:30, also ends with a colon and a
  // number.
  const bool looks_like_instant = text.find_first_not_of("0123456789-+:.T ") == std::string::npos &&
                                  text.find_first_of("T ") == std::string_view{"2024-06-31"}.size();
  if (colon == 0 || colon == std::string::npos || line.value_or(0) == 0 || looks_like_instant) {
    return bad_flag_value(
        fmt::format("`{}` is neither an instant, such as 2024-06-01T10:00:00Z, nor a line, such as "
                    "day.jsonl:12",
                    text));
  }
  stop.line = sim::InputLine{text.substr(0, colon), *line};
  return {};
}

}  // namespace

Flags input_flags(sim::InputOptions& options) {
  return under(
      Head::Input,
      {
          {.name = "--fixture",
           .value_name = "FILE",
           .help = "Replay this fixture, or standard input for -. Repeats",
           .take = [&options](const std::string& path) { return add_file(options, {path}); },
           .offers = Flag::Offers::Files,
           .repeats = true},
          {.name = "--input",
           .value_name = "NAME=FILE",
           .help = "Replay bare documents of NAME, such as a dump, committing every 1,000. FILE "
                   "may be - too. Repeats",
           .take = [&options](const std::string& text) { return add_input(options, text); },
           .offers = Flag::Offers::Files,
           .repeats = true},
      });
}

Flag time_field_flag(sim::InputOptions& input) {
  return {.name = "--time-field",
          .value_name = "[NAME=]POINTER",
          .help = "Before each document, move the clock to the time in this field. Repeats",
          .take = [&input](const std::string& text) { return add_time_field(input, text); },
          .repeats = true,
          .head = Head::Clock};
}

Flags clock_flags(sim::InputOptions& input, sim::ClockOptions& clock) {
  return {
      time_field_flag(input),
      instant_flag("--start", clock.start, "Start the clock here").under(Head::Clock),
      number_flag("--commit-every", 1, UINT64_MAX, clock.commit_every,
                  "Also commit after every N documents")
          .under(Head::Input),
      duration_flag("--advance", clock.advance, "After the input, move the clock on by this much")
          .under(Head::Clock),
      instant_flag("--until", clock.until, "After the input, move the clock to here")
          .under(Head::Clock),
      duration_flag("--timeout", input.timeout,
                    "End the input once a pipe has been silent for this long, by the wall clock")
          .under(Head::Input),
  };
}

Flags replay_flags(preview::Options& options) {
  Flags flags = input_flags(options.input);
  flags.push_back(switch_flag("--ignore-unknown", options.ignore_unknown,
                              "Drop documents of collections that the catalog does not know")
                      .under(Head::Input));
  append(flags, clock_flags(options.input, options.replay.clock));
  flags.push_back(switch_flag("--drain", options.drain,
                              "At the end, run every pending read and close every window")
                      .under(Head::Clock));
  flags.push_back(Flag{
      "--stop-at", "INSTANT|FILE:LINE",
      "End the input when the clock gets to this instant, or after this line",
      [&options](const std::string& text) {
        return take_stop(options.input.stop, text);
      }}.under(Head::Clock));
  return flags;
}

Flag seed_state_flag(std::string& file) {
  return text_flag("--seed-state", "FILE", file, "Run this SQL after the migrations")
      .offering(Flag::Offers::Files);
}

Status check_has_input(const sim::InputOptions& input) {
  if (!input.files.empty()) return {};
  return bad_flag_value("there is no input to replay")
      .with_hint("pass --fixture FILE, or --input NAME=FILE");
}

Status check_stop(const sim::Stop& stop, const sim::ClockOptions& clock, bool drains) {
  if (!stop.is_set() || (!clock.advance && !clock.until && !drains)) return {};
  return bad_flag_value("--stop-at ends the run, so the clock cannot move on after it")
      .with_hint("leave out --advance, --until and --drain");
}

sim::PlayerCallbacks console_callbacks(Console& console) {
  sim::PlayerCallbacks callbacks;
  callbacks.on_idle = [&console] { return console.flush(); };
  if (console.shows_progress()) {
    callbacks.on_progress = [line =
                                 Progress{console}](const sim::PlayerProgress& progress) mutable {
      line.update(progress);
    };
  }
  return callbacks;
}

void tell_log(Console& console, std::string_view derivation, std::string_view text) {
  console.tell(fmt::format("{}: {}\n", derivation, printable_line(text)));
}

}  // namespace flowsim::cli
