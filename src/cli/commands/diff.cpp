#include "jobs/preview/diff/diff.hpp"

#include <memory>

#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/diff/printer.hpp"
#include "cli/commands/replay.hpp"

namespace flowsim::cli {
namespace {

struct DiffFlags {
  diff::Options job;
  std::string output = "text";
  bool exit_code = false;
};

Status check_diff_flags(const diff::Options& job) {
  const preview::Options& preview = job.preview;
  TRY(check_has_input(preview.input));
  TRY(check_stop(preview.input.stop, preview.replay.clock, preview.drain));
  if (preview.input.stop.instant && preview.input.stop.instant < job.upgrade_at) {
    return bad_flag_value("--stop-at is before --upgrade-at, so the catalog would never run");
  }
  if (!preview.seed_state.empty() && preview.name.empty()) {
    return bad_flag_value("--seed-state is for one derivation").with_hint("choose it with --name");
  }
  return {};
}

Exit run_diff(const DiffFlags& given, Console& console) {
  if (Status usable = check_diff_flags(given.job); !usable) {
    return misused(console, usable.error().message, usable.error().hint);
  }

  const auto on_log = [&](std::string_view derivation, std::string_view text) {
    tell_log(console, derivation, text);
  };
  const diff::Report report =
      diff::run(disk(), given.job, {console_callbacks(console).on_progress, on_log});
  if (given.output == "text") {
    print_summary(report, console);
  } else if (Status printed = print_changes(report, console); !printed) {
    return console.conclude(printed);
  }
  console.report(report.diagnostics);
  const bool fails = given.exit_code ? !report.shows_no_change() : report.diagnostics.has_errors();
  return fails ? Exit::Failed : Exit::Fine;
}

Flags diff_flags(DiffFlags& given) {
  preview::Options& preview = given.job.preview;
  Flags flags{
      source_flag(preview.source),
      text_flag("--baseline", "PATH|git:REF", given.job.baseline,
                "Compare with this published catalog")
          .offering(Flag::Offers::Files)
          .needed(),
      text_flag("--name", "DERIVATION", preview.name, "Compare only this derivation")
          .offering(Flag::Offers::Derivations),
      instant_flag("--upgrade-at", given.job.upgrade_at,
                   "Run the baseline until then, and the catalog from its state"),
      choice_flag("--output", {"text", "jsonl"}, given.output,
                  "Print counts and examples, or every key that differs")
          .under(Head::Output),
      switch_flag("--exit-code", given.exit_code, "Exit with 1 if anything differs")
          .under(Head::Output),
  };
  append(flags, replay_flags(preview));
  append(flags,
         {seed_state_flag(preview.seed_state).under(Head::Input), shards_flag(preview.shards),
          seed_flag(preview.seed), jobs_flag(preview.replay.jobs)});
  append(flags, limit_flags(preview.limits));
  append(flags, module_flags(preview.limits));
  return flags;
}

}  // namespace

Command diff_command() {
  auto given = std::make_shared<DiffFlags>();
  return {
      .name = "diff",
      .summary = "Replay input through two versions of a catalog, and compare what they publish",
      .flags = diff_flags(*given),
      .examples = {"flowsim diff --baseline git:main --fixture day.jsonl --drain",
                   "flowsim diff --baseline git:main --fixture day.jsonl --upgrade-at "
                   "2024-06-01T12:00:00Z"},
      .run = [given](Console& console) { return run_diff(*given, console); }};
}

}  // namespace flowsim::cli
