#include <fmt/core.h>

#include <memory>

#include "base/text.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/common_flags.hpp"
#include "cli/commands/replay.hpp"
#include "cli/render/workload.hpp"
#include "data/doc/json_parser.hpp"

namespace flowsim::cli {
namespace {

Status take_parameter(workload::Options& options, const std::string& text) {
  const auto equals = text.find('=');
  if (equals == 0 || equals == std::string::npos || find_invalid_utf8(text)) {
    return bad_flag_value(fmt::format("`{}` is not NAME=VALUE", text));
  }
  if (text.starts_with("__"))
    return bad_flag_value("names that start with __ are the window's own");
  const std::string value = text.substr(equals + 1);
  doc::Builder packed;
  const auto fault = doc::JsonParser{}.parse(value, packed);
  if (fault) {
    packed.clear();
    packed.string(value);
  }
  if (options.parameters.emplace(text.substr(0, equals), packed.finish()).second) return {};
  return bad_flag_value(fmt::format("{} is given twice", text.substr(0, equals)));
}

Flag workload_file_flag(workload::Options& options) {
  return text_flag("FILE", "FILE", options.file, "The workload, as JSON or YAML")
      .offering(Flag::Offers::Files)
      .needed();
}

Flag store_flag(workload::Options& options) {
  return text_flag("--store", "DB", options.store,
                   "The SQLite file of published tables and recorded runs")
      .offering(Flag::Offers::Files);
}

Flag parameter_flag(workload::Options& options) {
  return {.name = "--param",
          .value_name = "NAME=VALUE",
          .help = "Bind :NAME, to JSON if VALUE parses and otherwise to text. Repeats",
          .take = [&options](const std::string& text) { return take_parameter(options, text); },
          .repeats = true};
}

Flags range_flags(workload::Options& options) {
  return {workload_file_flag(options),
          instant_flag("--from", options.from, "No window starts before this").needed(),
          instant_flag("--to", options.to, "No window ends after this").needed()};
}

/// `flags`, and those of every command that runs tasks.
Flags with_running_flags(Flags flags, workload::Options& options) {
  append(flags, input_flags(options.input));
  flags.push_back(switch_flag("--allow-empty", options.allow_empty,
                              "Run even if nothing feeds a stream, and publish what that gives")
                      .under(Head::Input));
  append(flags, {time_field_flag(options.input).under(Head::Input), seed_flag(options.seed),
                 jobs_flag(options.jobs)});
  append(flags, limit_flags(options.limits));
  return flags;
}

Flags run_flags(workload::Options& options) {
  return with_running_flags(
      {workload_file_flag(options),
       instant_flag("--window-start", options.from, "The first instant of the window"),
       instant_flag("--window-end", options.to, "The first instant after it"),
       text_flag("--request", "FILE", options.request,
                 "Take the window, parameters and submission id from a request body")
           .offering(Flag::Offers::Files),
       parameter_flag(options), store_flag(options)},
      options);
}

Flags backfill_flags(workload::Options& options) {
  Flags flags = range_flags(options);
  append(flags, {parameter_flag(options), store_flag(options)});
  return with_running_flags(std::move(flags), options);
}

Flags rerun_flags(workload::Options& options) {
  return with_running_flags(
      {workload_file_flag(options),
       number_flag("--run", 1, INT64_MAX, options.run, "The recorded run to repeat").needed(),
       list_flag("--task", "NAME", options.tasks, "Publish only this task. Repeats"),
       list_flag("TASK", "TASK", options.tasks,
                 "More tasks, so that --task can take several names"),
       store_flag(options).needed()},
      options);
}

Flags runs_flags(workload::Options& options) { return {store_flag(options).needed()}; }

Exit perform_workload(const workload::Options& options, Console& console) {
  if (options.from && options.to && *options.from >= *options.to)
    return misused(console, "the end must be later than the start");
  // Only `run` can get these wrong. The others require both bounds, or have no flags for them.
  if (options.from.has_value() != options.to.has_value() ||
      (options.from && !options.request.empty())) {
    return misused(console,
                   "give both --window-start and --window-end, or --request in their place");
  }
  WorkloadPrinter printer{console};
  const auto ending = workload::perform(disk(), options, printer, console_callbacks(console));
  if (!ending) return console.conclude(ending.error());
  if (*ending == workload::Ending::NeedsWindow) {
    return misused(console, "this workload has data windows",
                   "pass --window-start and --window-end, or --request");
  }
  return *ending == workload::Ending::Succeeded ? Exit::Fine : Exit::Failed;
}

Command workload_subcommand(std::string name, std::string summary,
                            Flags (*flags)(workload::Options&), workload::Action action,
                            const std::string& example) {
  auto options = std::make_shared<workload::Options>();
  options->action = action;
  auto allowed = std::make_shared<std::vector<std::string>>();
  Flags all_flags = flags(*options);
  if (action != workload::Action::ListRuns)
    all_flags.push_back(allow_any_flag(*allowed).under(Head::Options));
  const auto run = [options, allowed](Console& console) {
    console.allow(*allowed);
    return perform_workload(*options, console);
  };
  std::vector<std::string> examples{fmt::format("flowsim workload {} {}", name, example)};
  return {std::move(name), std::move(summary), std::move(all_flags), std::move(examples), run};
}

}  // namespace

Command workload_command() {
  return {
      .name = "workload",
      .summary = "Run scheduled SQL over data windows",
      .examples = {"flowsim workload backfill daily.yaml --from 2025-03-01 --to 2025-04-01 --input "
                   "rides=rides.jsonl"},
      .subcommands = {
          workload_subcommand("plan", "Print the schedule's windows within a range", range_flags,
                              workload::Action::Plan,
                              "daily.yaml --from 2025-03-01 --to 2025-04-01"),
          workload_subcommand("run", "Run the tasks for one window", run_flags,
                              workload::Action::Run,
                              "daily.yaml --window-start 2025-03-01 --window-end 2025-03-02 "
                              "--input rides=rides.jsonl"),
          workload_subcommand("backfill", "Run every planned window that has not yet succeeded",
                              backfill_flags, workload::Action::Backfill,
                              "daily.yaml --from 2025-03-01 --to 2025-04-01 --input "
                              "rides=rides.jsonl --store reports.db"),
          workload_subcommand(
              "rerun", "Repeat a recorded run over today's input", rerun_flags,
              workload::Action::Rerun,
              "daily.yaml --run 3 --task totals --input rides=rides.jsonl --store reports.db"),
          workload_subcommand("runs", "List the recorded runs", runs_flags,
                              workload::Action::ListRuns, "--store reports.db"),
      }};
}

}  // namespace flowsim::cli
