#include "jobs/workload/workload.hpp"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "jobs/workload/inputs.hpp"
#include "jobs/workload/submit.hpp"

namespace flowsim::workload {
namespace {

/// Any number of runs of one workload, which share its input and its store.
class RunSeries {
 public:
  RunSeries(const Workload& workload, const Options& options, Sink& sink,
            const sim::PlayerCallbacks& callbacks)
      : workload_{workload}, options_{options}, sink_{sink}, callbacks_{callbacks} {}

  Status add(const Request& request) {
    if (!runner_) TRY(open(request));
    const auto deliver = [&](const TaskResult& result) -> Status {
      TRY(sink_.add_task_result(result, request.window));
      return store_ ? sink_.flush() : Status{};
    };
    const Submitted submitted =
        TRY(submit(*runner_, request, store_ ? &*store_ : nullptr, check_input(request), deliver));
    if (submitted.was_skipped) ++skipped_;
    Diagnostics news;
    if (submitted.failure) {
      has_failed_ = true;
      news.add(*submitted.failure);
    }
    if (const auto& first = submitted.repeats) {
      news.add(note("repeated-submission", {},
                    fmt::format("nothing ran: this submission was run {}, which {}", first->id,
                                first->succeeded ? "succeeded" : "failed")));
    }
    sink_.report(news);
    return {};
  }

  /// Reports the notes on the whole series. `status` says whether every `add` succeeded.
  Result<Ending> finish(Status status) {
    if (skipped_ > 0) {
      notes_.add(
          note("windows-skipped", {},
               fmt::format("skipped {} that had already succeeded", count_of(skipped_, "window"))));
    }
    if (status && !runner_)
      notes_.add(note("no-windows", {}, "no window lies wholly within that range"));
    sink_.report(notes_);
    TRY(std::move(status));
    return has_failed_ ? Ending::Failed : Ending::Succeeded;
  }

 private:
  /// The order spares the user: a mistake in the SQL is found before the input is read, and bad
  /// input before a store is created.
  Status open(const Request& first) {
    TRY(TaskRunner::check(workload_, first, options_.limits, notes_));
    WorkloadInput input = TRY(read_input(workload_, options_, callbacks_));
    sink_.report(input.notes);
    lacks_ = std::move(input.lacks);
    if (!options_.store.empty())
      store_.emplace(TRY(RunStore::open(options_.store, RunStore::Access::Write)));
    runner_ =
        TRY(TaskRunner::open(workload_, input.streams, options_.limits, options_.seed, notes_));
    return {};
  }

  /// Fails if the input lacks something that a task of this request needs.
  Status check_input(const Request& request) const {
    const std::vector<bool> runs = tasks_to_run(workload_, request);
    for (std::size_t place = 0; place < runs.size(); ++place) {
      if (!runs[place] || !lacks_[place]) continue;
      Diagnostic fault = *lacks_[place];
      if (store_) fault.details.push_back("nothing was published or recorded in " + options_.store);
      return fault;
    }
    return {};
  }

  const Workload& workload_;
  const Options& options_;
  Sink& sink_;
  const sim::PlayerCallbacks& callbacks_;
  Diagnostics notes_;
  /// As in `WorkloadInput`.
  std::vector<std::optional<Diagnostic>> lacks_;
  std::optional<RunStore> store_;
  /// Null until the first run, so that a range with no windows reads no input.
  std::unique_ptr<TaskRunner> runner_;
  std::size_t skipped_ = 0;
  bool has_failed_ = false;
};

Status for_each_planned_window(const Workload& workload, const Options& options,
                               FunctionRef<Status(const Window&)> visit) {
  ASSERT(options.from && options.to);
  if (!workload.schedule.is_manual())
    return workload.schedule.for_each_window(*options.from, *options.to, visit);
  return error("no-schedule", workload.where, "a manual workload has no windows of its own")
      .with_hint("give it a Cron or an Interval policy, or use `workload run`");
}

/// What Run is asked to do. Nothing if the request's file has errors.
std::optional<Request> new_request(const FileSource& files, const Workload& workload,
                                   const Options& options, Sink& sink) {
  Diagnostics faults;
  std::optional<Request> request = Request{};
  if (!options.request.empty()) request = Request::load(files, options.request, workload, faults);
  sink.report(faults);
  if (!request) return std::nullopt;
  if (options.from) request->window = Window{*options.from, *options.to};
  for (const auto& [name, value] : options.parameters) request->parameters[name] = value;
  return request;
}

/// What Rerun is asked to do.
Result<Request> recorded_request(const Workload& workload, const Options& options) {
  RunStore store = TRY(RunStore::open(options.store, RunStore::Access::Read));
  const auto run = TRY(store.find_run(static_cast<std::int64_t>(options.run)));
  if (!run) {
    return error("unknown-run", {}, fmt::format("{} has no run {}", options.store, options.run))
        .with_hint("list them with `flowsim workload runs`");
  }
  Request request = TRY(Request::repeating(*run, workload));
  request.select(options.tasks, workload);
  return request;
}

Result<Ending> list_runs(const Options& options, Sink& sink) {
  RunStore store = TRY(RunStore::open(options.store, RunStore::Access::Read));
  for (const RunRecord& run : TRY(store.runs())) sink.add_recorded_run(run);
  return Ending::Succeeded;
}

}  // namespace

Result<Ending> perform(const FileSource& files, const Options& options, Sink& sink,
                       const sim::PlayerCallbacks& callbacks) {
  ASSERT(options.from.has_value() == options.to.has_value());
  if (options.action == Action::ListRuns) return list_runs(options, sink);

  Diagnostics diagnostics;
  const std::optional<Workload> workload = Workload::load(files, options.file, diagnostics);
  sink.report(diagnostics);
  if (!workload) return Ending::Failed;

  if (options.action == Action::Plan) {
    TRY(for_each_planned_window(
        *workload, options, [&](const Window& window) { return sink.add_planned_window(window); }));
    return Ending::Succeeded;
  }

  RunSeries series{*workload, options, sink, callbacks};
  if (options.action == Action::Backfill) {
    return series.finish(for_each_planned_window(*workload, options, [&](const Window& window) {
      return series.add(
          {.window = window, .parameters = options.parameters, .skips_if_succeeded = true});
    }));
  }
  if (options.action == Action::Rerun) {
    const Request request = TRY(recorded_request(*workload, options));
    return series.finish(series.add(request));
  }

  ASSERT(options.action == Action::Run);
  if (workload->data_windows && !options.from && options.request.empty())
    return Ending::NeedsWindow;
  const std::optional<Request> request = new_request(files, *workload, options, sink);
  if (!request) return Ending::Failed;
  return series.finish(series.add(*request));
}

}  // namespace flowsim::workload
