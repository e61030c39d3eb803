#include <memory>
#include <optional>
#include <vector>

#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/preview/options.hpp"
#include "cli/commands/preview/printer.hpp"
#include "cli/commands/replay.hpp"
#include "cli/render/html/report.hpp"
#include "jobs/preview/preview.hpp"
#include "jobs/test/replay_chaos.hpp"

namespace flowsim::cli {
namespace {

Exit conclude(const preview::Outcome& outcome, Console& console) {
  using Kind = preview::Outcome::Kind;
  switch (outcome.kind) {
    case Kind::Finished: return Exit::Fine;
    case Kind::Failed: return console.conclude(outcome.failure);
    case Kind::BadCatalog: break;
    case Kind::NameNeeded:
      return misused(console,
                     "the catalog has several derivations: choose one with --name, or pass --all",
                     preview::list_of_choices(outcome.derivations));
    case Kind::SeedIsAmbiguous:
      return misused(console, "--seed-state is for one derivation", "choose it with --name");
  }
  return Exit::Failed;
}

Exit run_with_report(const PreviewOptions& options, PreviewPrinter& printer, Console& console) {
  // A run that saved its state cannot be made again, so a bad path must be found before it.
  if (!options.job.state_dir.empty()) {
    if (const Status made = replace_file(options.report, ""); !made) return console.conclude(made);
  }
  std::optional<report::Recording> recording;
  preview::Options job = options.job;
  job.recording = &recording;
  const preview::Outcome outcome = preview::run(disk(), job, printer);
  const Exit exit = conclude(outcome, console);
  if (exit == Exit::Misused) return exit;

  std::vector<Diagnostic> diagnostics = printer.diagnostics().sorted();
  if (!outcome.failure) diagnostics.push_back(outcome.failure.error());
  const Status written = replace_file(options.report, render_html(recording, diagnostics));
  return written ? exit : console.conclude(written);
}

Exit run_preview(const PreviewOptions& options, Console& console) {
  const preview::Options& job = options.job;
  if (!job.state_dir.empty() && !job.state_from.empty()) {
    return misused(console, "pass --state-dir or --state-from, not both",
                   "to branch off, copy the folder and give the copy to --state-dir");
  }
  const bool resumes = !job.state_dir.empty() || !job.state_from.empty();
  if (Status given = check_has_input(job.input); !given && !resumes) {
    return misused(console, given.error().message, given.error().hint);
  }
  if (job.all && !job.name.empty()) return misused(console, "pass --name or --all, not both");
  if (Status fits = check_stop(job.input.stop, job.replay.clock, job.drain); !fits) {
    return misused(console, fits.error().message, fits.error().hint);
  }

  const bool shows_more = job.dump_state || job.output_state || job.stats || options.trace;
  if (options.chaos > 0 && (shows_more || !job.state_dir.empty() || !job.state_from.empty())) {
    return misused(
        console, "--chaos replays from nothing, and prints only a difference",
        "leave out --state-dir, --state-from, --dump-state, --output-state, --stats and --trace");
  }
  if (options.chaos > 0 && !options.report.empty()) {
    return misused(console, "--chaos replays many times, and --report draws one run",
                   "give one of them");
  }

  if (options.chaos > 0 && job.explain)
    return misused(console, "pass --chaos or --explain, not both");

  PreviewPrinter printer{options, console};
  if (!options.report.empty()) return run_with_report(options, printer, console);
  if (options.chaos > 0) {
    const Exit exit =
        conclude(testing::preview_under_chaos(disk(), job, options.chaos, printer), console);
    if (exit == Exit::Fine)
      console.tell("the reduced output is the same under " + count_of(options.chaos, "seed") +
                   "\n");
    return exit;
  }
  return conclude(preview::run(disk(), job, printer), console);
}

}  // namespace

Command preview_command() {
  auto options = std::make_shared<PreviewOptions>();
  return {.name = "preview",
          .summary = "Replay input, and print what a derivation publishes",
          .flags = preview_flags(*options),
          .examples = {"flowsim preview --fixture fixture.jsonl --advance 24h --dump-state",
                       "flowsim preview --input acme/orders=orders.jsonl --time-field /placed_at"},
          .run = [options](Console& console) { return run_preview(*options, console); }};
}

}  // namespace flowsim::cli
