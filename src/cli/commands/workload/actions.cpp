#include "cli/commands/workload/actions.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/commands/workload/inputs.hpp"
#include "cli/render/diagnostic.hpp"
#include "cli/render/rows.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "jobs/workload/submit.hpp"

namespace flowsim::cli {
namespace {

using workload::Request;
using workload::RunStore;
using workload::Window;
using workload::Workload;

std::string bounds_as_json(const std::optional<Window>& window) {
  if (!window) return R"("window_end":null,"window_start":null)";
  return fmt::format(R"("window_end":"{}","window_start":"{}")", stream::format_bound(window->end),
                     stream::format_bound(window->start));
}

std::optional<Workload> load_workload(const WorkloadOptions& options, Console& console) {
  Diagnostics diagnostics;
  auto loaded = Workload::load(disk(), options.file, diagnostics);
  console.report(diagnostics);
  return loaded;
}

Status for_each_planned(const Workload& loaded, const WorkloadOptions& options,
                        FunctionRef<Status(const Window&)> visit) {
  if (!loaded.schedule.is_manual())
    return loaded.schedule.for_each_window(*options.from, *options.to, visit);
  return error("no-schedule", loaded.where, "a manual workload has no windows of its own")
      .with_hint("give it a Cron or an Interval policy, or use `workload run`");
}

/// Input, a store and a workload, ready for any number of runs.
class Runs {
 public:
  Runs(const Workload& loaded, const WorkloadOptions& options, Console& console)
      : workload_{loaded}, options_{options}, console_{console}, printer_{"jsonl", console} {}

  /// The first call reads the input, once all that can be checked without it has been.
  Status submit(const Request& request) {
    if (!runner_) TRY(open(request));
    const workload::Submitted submitted = TRY(workload::submit(
        *runner_, request, store_ ? &*store_ : nullptr,
        [&](const workload::TaskResult& result) { return print(result, request); }));
    if (submitted.was_skipped) ++skipped_;
    if (submitted.failure) {
      has_failed_ = true;
      console_.report(*submitted.failure);
    }
    if (const auto& first = submitted.repeats) {
      console_.report(note("repeated-submission", {},
                           fmt::format("nothing ran: this submission was run {}, which {}",
                                       first->id, first->succeeded ? "succeeded" : "failed")));
    }
    return {};
  }

  Exit conclude(const Status& status) {
    if (skipped_ > 0) {
      notes_.add(
          note("windows-skipped", {},
               fmt::format("skipped {} that had already succeeded", count_of(skipped_, "window"))));
    }
    if (status && !runner_)
      notes_.add(note("no-windows", {}, "no window lies wholly within that range"));
    console_.report(notes_);
    return console_.conclude(status) == Exit::Fine && !has_failed_ ? Exit::Fine : Exit::Failed;
  }

 private:
  Status open(const Request& request) {
    TRY(workload::TaskRunner::check(workload_, request, options_.limits, notes_));
    const auto inputs = TRY(read_inputs(workload_, options_, console_));
    if (!options_.store.empty())
      store_.emplace(TRY(RunStore::open(options_.store, RunStore::Access::Write)));
    runner_ =
        TRY(workload::TaskRunner::open(workload_, inputs, options_.limits, options_.seed, notes_));
    return {};
  }

  Status print(const workload::TaskResult& result, const Request& request) {
    const std::string ending = fmt::format(",\"task\":{},{}}}\n", json_string(result.task->name),
                                           bounds_as_json(request.window));
    printer_.begin(result.columns);
    for (const doc::Document& row : result.rows) {
      console_.print("{\"row\":");
      printer_.write_json(row.root());
      console_.print(ending);
      TRY(console_.flush_if_full());
    }
    return store_ ? console_.flush() : Status{};
  }

  const Workload& workload_;
  const WorkloadOptions& options_;
  Console& console_;
  RowPrinter printer_;
  Diagnostics notes_;
  std::optional<RunStore> store_;
  std::unique_ptr<workload::TaskRunner> runner_;
  std::size_t skipped_ = 0;
  bool has_failed_ = false;
};

Result<Request> recorded_request(const Workload& loaded, const WorkloadOptions& options) {
  RunStore store = TRY(RunStore::open(options.store, RunStore::Access::Read));
  const auto run = TRY(store.find_run(static_cast<std::int64_t>(options.run)));
  if (!run) {
    return error("unknown-run", {}, fmt::format("{} has no run {}", options.store, options.run))
        .with_hint("list them with `flowsim workload runs`");
  }
  Request request = TRY(Request::repeating(*run, loaded));
  request.select(options.tasks, loaded);
  return request;
}

std::string run_as_json(const workload::RunRecord& run) {
  const auto text_or_null = [](const std::string& text) {
    return text.empty() ? "null" : json_string(text);
  };
  return fmt::format(
      R"({{"id":{},"status":"{}",{},"workload":{},"revision":{},"parameters":{},"submission_id":{},"rerun_of":{},"tasks":{},"error":{}}})",
      run.id, run.succeeded ? "succeeded" : "failed", bounds_as_json(run.window),
      json_string(run.workload), run.revision, run.parameters, text_or_null(run.submission_id),
      run.rerun_of ? std::to_string(*run.rerun_of) : "null", run.tasks.empty() ? "null" : run.tasks,
      text_or_null(run.error));
}

}  // namespace

Exit plan_windows(const WorkloadOptions& options, Console& console) {
  const auto loaded = load_workload(options, console);
  if (!loaded) return Exit::Failed;
  return console.conclude(for_each_planned(*loaded, options, [&](const Window& window) {
    console.print("{" + bounds_as_json(window) + "}\n");
    return console.flush_if_full();
  }));
}

Exit run_workload(const WorkloadOptions& options, Console& console) {
  if (options.from.has_value() != options.to.has_value() ||
      (options.from && !options.request.empty())) {
    return misused(console,
                   "give both --window-start and --window-end, or --request in their place");
  }
  const auto loaded = load_workload(options, console);
  if (!loaded) return Exit::Failed;
  if (loaded->data_windows && !options.from && options.request.empty()) {
    return misused(console, "this workload has data windows",
                   "pass --window-start and --window-end, or --request");
  }
  Diagnostics faults;
  auto request =
      options.request.empty() ? Request{} : Request::load(disk(), options.request, *loaded, faults);
  console.report(faults);
  if (!request) return Exit::Failed;
  if (options.from) request->window = Window{*options.from, *options.to};
  for (const auto& [name, value] : options.parameters) request->parameters[name] = value;
  Runs runs{*loaded, options, console};
  return runs.conclude(runs.submit(*request));
}

Exit backfill_workload(const WorkloadOptions& options, Console& console) {
  const auto loaded = load_workload(options, console);
  if (!loaded) return Exit::Failed;
  Runs runs{*loaded, options, console};
  return runs.conclude(for_each_planned(*loaded, options, [&](const Window& window) {
    return runs.submit(
        {.window = window, .parameters = options.parameters, .skips_if_succeeded = true});
  }));
}

Exit rerun_workload(const WorkloadOptions& options, Console& console) {
  const auto loaded = load_workload(options, console);
  if (!loaded) return Exit::Failed;
  const auto request = recorded_request(*loaded, options);
  if (!request) return console.conclude(request.error());
  Runs runs{*loaded, options, console};
  return runs.conclude(runs.submit(*request));
}

Exit list_runs(const WorkloadOptions& options, Console& console) {
  const auto print_all = [&]() -> Status {
    RunStore store = TRY(RunStore::open(options.store, RunStore::Access::Read));
    for (const workload::RunRecord& run : TRY(store.runs())) console.print(run_as_json(run) + "\n");
    return {};
  };
  return console.conclude(print_all());
}

}  // namespace flowsim::cli
