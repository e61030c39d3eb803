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

// The empty string is a key like any other.
Flag explain_flag(std::optional<std::string>& key) {
  return {"--explain", "KEY",
          "Print why each document of this key was published, in place of the documents",
          [&key](const std::string& text) {
            key = text;
            return find_invalid_utf8(text) ? bad_flag_value("the key is not UTF-8") : Status{};
          }};
}

Flags output_flags(PreviewOptions& options) {
  return {
      choice_flag("--output", {"jsonl", "pairs", "table"}, options.output,
                  "Print bare documents as flowctl does (the default), a fixture, or a table"),
      switch_flag("--reduced", options.job.reduced,
                  "Print one fully reduced document per key, at the end"),
      report_flag(options.report),
  };
}

Flags state_flags(preview::Options& job) {
  return {
      switch_flag("--dump-state", job.dump_state, "Print the rows of the state tables last"),
      seed_state_flag(job.seed_state),
      text_flag("--state-dir", "DIR", job.state_dir,
                "Continue from the state in DIR, if any, and save it there on success")
          .offering(Flag::Offers::Folders),
      text_flag("--state-from", "DIR", job.state_from,
                "Continue from the state in DIR, and leave it as it is")
          .offering(Flag::Offers::Folders),
  };
}

Flags debugging_flags(PreviewOptions& options) {
  return {
      explain_flag(options.job.explain),
      switch_flag("--trace", options.trace, "Print each read on standard error"),
      switch_flag("--stats", options.job.stats,
                  "Print each transform's time and scans, and each table's size and growth, on "
                  "standard error"),
      number_flag("--chaos", 1, UINT32_MAX, options.chaos,
                  "Print no documents, but replay under this many seeds too, and compare the "
                  "reduced output"),
  };
}

Flags flowctl_flags(preview::Options& job) {
  return {
      {"--sessions", "N,N,...",
       "Restart after each budget of transactions, and stop after the last. -1 has no end",
       [&job](const std::string& text) { return take_sessions(job.replay.sessions, text); }},
      switch_flag("--output-state", job.output_state,
                  "Print the connector's state after each transaction"),
      {"--initial-state", "JSON", "Start a TypeScript or Python module with this state",
       [&job](const std::string& text) { return take_state(job.initial_state, text); }},
  };
}

}  // namespace

Flags preview_flags(PreviewOptions& options) {
  preview::Options& job = options.job;
  Flags flags{
      source_flag(job.source),
      text_flag("--name", "DERIVATION", job.name,
                "Print this derivation. Needed if the catalog has several")
          .offering(Flag::Offers::Derivations),
      switch_flag("--all", job.all, "Run and print every derivation"),
  };
  append(flags, replay_flags(job));
  append(flags, under(Head::Output, output_flags(options)));
  append(flags, under(Head::State, state_flags(job)));
  append(flags, under(Head::Debugging, debugging_flags(options)));
  append(flags, {shards_flag(job.shards), seed_flag(job.seed), jobs_flag(job.replay.jobs)});
  append(flags, limit_flags(job.limits));
  append(flags, module_flags(job.limits));
  append(flags, under(Head::Flowctl, flowctl_flags(job)));
  append(flags, {inert_flag("--delay", "DURATION"), inert_flag("--network", "NAME"),
                 inert_flag("--output-apply", ""), inert_flag("--debug-port", "PORT")});
  return flags;
}

}  // namespace flowsim::cli
