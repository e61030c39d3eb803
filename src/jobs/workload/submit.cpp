#include "jobs/workload/submit.hpp"

#include <fmt/core.h>

namespace flowsim::workload {
namespace {

std::vector<Publication> publications_of(const std::vector<TaskResult>& results,
                                         const Request& request) {
  std::vector<Publication> publications;
  for (const auto& [task, columns, rows] : results) {
    if (!task->publish || (!request.tasks.empty() && !request.tasks.contains(task->name))) continue;
    Publication& publication = publications.emplace_back(*task->publish);
    publication.columns = columns;
    publication.rows = rows;
  }
  return publications;
}

Result<std::vector<TaskResult>> run_and_publish(TaskRunner& runner, const Request& request,
                                                RunStore* store, const RunRecord& record) {
  auto results = TRY(runner.run(request));
  if (store) TRY(store->publish(record, publications_of(results, request)));
  return results;
}

/// How the request ends, if the store shows that there is nothing to run.
Result<std::optional<Submitted>> find_done(const Request& request, const RunRecord& record,
                                           RunStore& store) {
  if (!request.submission_id.empty()) {
    if (auto first = TRY(store.find_submission(record.workload, record.submission_id)))
      return Submitted{.repeats = std::move(first)};
  }
  if (request.skips_if_succeeded && TRY(store.has_succeeded(record)))
    return Submitted{.was_skipped = true};
  return std::nullopt;
}

/// A run's failure does not stop a backfill, so it is returned as a value. It becomes a failure of
/// the call only if the store cannot record it.
Result<Submitted> record_failure(Diagnostic failure, const Request& request, RunStore* store,
                                 RunRecord record) {
  if (request.window) {
    failure.details.push_back(fmt::format("for the window from {} to {}",
                                          format_instant(request.window->start),
                                          format_instant(request.window->end)));
  }
  record.error = failure.message;
  if (store) {
    const auto id = store->fail(record);
    failure.details.push_back(id ? fmt::format("recorded as run {}", *id)
                                 : "and it could not be recorded: " + id.error().message);
    if (!id) return failure;
  }
  return Submitted{.failure = std::move(failure)};
}

}  // namespace

Result<Submitted> submit(TaskRunner& runner, const Request& request, RunStore* store,
                         const Status& input_is_fit,
                         FunctionRef<Status(const TaskResult&)> deliver) {
  RunRecord record;
  if (store) {
    record = request.record(runner.workload());
    record.unfed = runner.unfed_streams();
    TRY(store->begin());
    if (auto done = TRY(find_done(request, record, *store))) {
      TRY(store->abandon());
      return std::move(*done);
    }
  }
  if (!input_is_fit) {
    // The fault is in the command line and not in the run, so the same request may come again.
    if (store) TRY(store->abandon());
    return input_is_fit.error();
  }
  const auto results = run_and_publish(runner, request, store, record);
  if (!results) return record_failure(results.error(), request, store, record);
  for (const TaskResult& result : *results) TRY(deliver(result));
  if (!store) return Submitted{};
  const auto id = store->succeed(record);
  return id ? Submitted{} : record_failure(id.error(), request, store, record);
}

}  // namespace flowsim::workload
