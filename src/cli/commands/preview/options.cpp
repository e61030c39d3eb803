#include "cli/commands/preview/options.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/replay.hpp"
#include "data/doc/json_parser.hpp"

namespace flowsim::cli {
namespace {

Status take_sessions(std::deque<std::int64_t>& sessions, const std::string& text) {
  for (const std::string_view part : split(text, ',')) {
    const auto budget = parse_number<std::int64_t>(trim(part));
    if (!budget)
      return bad_flag_value(fmt::format("`{}` is not a list of numbers, such as 2,1,-1", text));
    sessions.push_back(*budget);
  }
  return {};
}

Status take_state(doc::Document& state, const std::string& text) {
  auto parsed = doc::parse_json(text);
  if (!parsed) return bad_flag_value("the state is not JSON: " + parsed.error().message);
  state = std::move(*parsed);
  return {};
}

Flag inert_flag(std::string name, std::string value_name) {
  return {std::move(name), std::move(value_name), "flowctl's; accepted, and does nothing",
          [](const std::string&) { return Status{}; }};
}

// An unset shell variable must not pass for a run that keeps no state.
Flag folder_flag(std::string name, std::string& target, std::string help) {
  return {.name = std::move(name),
          .value_name = "DIR",
          .help = std::move(help),
          .take =
              [&target](const std::string& path) {
                target = path;
                return path.empty() ? bad_flag_value("the folder's name is empty") : Status{};
              },
          .offers = Flag::Offers::Folders};
}

// The empty string is a key like any other.
Flag explain_flag(std::optional<std::string>& key) {
  return {"--explain", "KEY",
          "Print why each document of this key was published, in place of the documents",
          [&key](const std::string& text) {
            key = text;
            return find_invalid_utf8(text) ? bad_flag_value("the key is not UTF-8") : Status{};
          }};
}

Flags flowctl_flags(PreviewOptions& options) {
  return {
      {"--sessions", "N,N,...",
       "flowctl's: restart after each budget of transactions, and stop after the last. -1 has no "
       "end",
       [&options](const std::string& text) {
         return take_sessions(options.job.replay.sessions, text);
       }},
      switch_flag("--output-state", options.job.output_state,
                  "flowctl's: print the connector's state after each transaction"),
      {"--initial-state", "JSON", "flowctl's: start a TypeScript or Python module with this state",
       [&options](const std::string& text) { return take_state(options.job.initial_state, text); }},
      inert_flag("--delay", "DURATION"),
      inert_flag("--network", "NAME"),
      inert_flag("--output-apply", ""),
  };
}

}  // namespace

Flags preview_flags(PreviewOptions& options) {
  Flags flags{
      source_flag(options.job.source),
      text_flag("--name", "DERIVATION", options.job.name,
                "Print this derivation. Needed if the catalog has several")
          .offering(Flag::Offers::Derivations),
      switch_flag("--all", options.job.all, "Run and print every derivation"),
  };
  append(flags, replay_flags(options.job));
  append(
      flags,
      {
          choice_flag("--output", {"jsonl", "pairs", "table"}, options.output,
                      "Print bare documents as flowctl does, a fixture, or a table"),
          switch_flag("--reduced", options.job.reduced,
                      "Print one fully reduced document per key, at the end"),
          explain_flag(options.job.explain),
          switch_flag("--dump-state", options.job.dump_state,
                      "Print the rows of the state tables last"),
          seed_state_flag(options.job.seed_state),
          folder_flag("--state-dir", options.job.state_dir,
                      "Continue from the state in DIR, if any, and save it there on success"),
          folder_flag("--state-from", options.job.state_from,
                      "Continue from the state in DIR, and leave it as it is"),
          switch_flag("--trace", options.trace, "Tell of each read on standard error"),
          switch_flag("--stats", options.job.stats,
                      "Tell of each transform's time and scans, and each table's size and growth, "
                      "on standard error"),
          report_flag(options.report),
          number_flag("--chaos", 1, UINT32_MAX, options.chaos,
                      "Print no documents, but replay under this many seeds too, and compare the "
                      "reduced output"),
          shards_flag(options.job.shards),
          seed_flag(options.job.seed),
          jobs_flag(options.job.replay.jobs),
      });
  append(flags, limit_flags(options.job.limits));
  append(flags, module_flags(options.job.limits));
  append(flags, flowctl_flags(options));
  return flags;
}

}  // namespace flowsim::cli
