#include "jobs/workload/store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "jobs/workload/store_file.hpp"
#include "jobs/workload/store_tables.hpp"

namespace flowsim::workload {
namespace {

/// In the order that `read_run_record` and `insert_run_record` count them.
constexpr std::string_view kRunColumns =
    "workload, window_start, window_end, definition, revision, parameters, submission_id, tasks, "
    "rerun_of, status, error, unfed";

Result<StoreQuery> select_runs(const StoreFile& file, std::string_view clauses) {
  return file.prepare(fmt::format("SELECT {}, id FROM _flowsim_runs {}", kRunColumns, clauses));
}

/// The next row of `select_runs`, if there is one.
Result<std::optional<RunRecord>> read_run_record(StoreQuery& query) {
  if (!TRY(query.step())) return std::nullopt;
  RunRecord run;
  run.workload = query.text(0);
  run.window = TRY(query.window(1));
  run.definition = query.text(3);
  run.revision = query.integer(4);
  run.parameters = query.text(5);
  run.submission_id = query.text(6);
  run.tasks = query.text(7);
  if (!query.is_null(8)) run.rerun_of = query.integer(8);
  run.succeeded = query.text(9) == "succeeded";
  run.error = query.text(10);
  const std::string unfed{query.text(11)};
  for (const std::string_view name : split(unfed, '\n')) {
    if (!name.empty()) run.unfed.emplace(name);
  }
  run.id = query.integer(12);
  return run;
}

Result<std::int64_t> insert_run_record(const StoreFile& file, const RunRecord& run,
                                       std::string_view status) {
  StoreQuery insert = TRY(file.prepare(
      fmt::format("INSERT INTO _flowsim_runs ({}) VALUES (?, ?, ?, ?, ?, ?, nullif(?, ''), "
                  "nullif(?, ''), ?, ?, nullif(?, ''), nullif(?, ''))",
                  kRunColumns)));
  insert.bind_workload_and_window(run);
  insert.bind(4, run.definition);
  insert.bind(5, run.revision);
  insert.bind(6, run.parameters);
  insert.bind(7, run.submission_id);
  insert.bind(8, run.tasks);
  if (run.rerun_of) insert.bind(9, *run.rerun_of);
  insert.bind(10, status);
  insert.bind(11, run.error);
  insert.bind(12, join(run.unfed, "\n"));
  TRY(insert.run());
  StoreQuery id = TRY(file.prepare("SELECT last_insert_rowid()"));
  TRY(id.step());
  return id.integer(0);
}

Result<std::int64_t> commit_run(const StoreFile& file, const RunRecord& run,
                                std::string_view status) {
  const std::int64_t id = TRY(insert_run_record(file, run, status));
  TRY(file.execute("COMMIT"));
  return id;
}

}  // namespace

RunStore::RunStore(std::unique_ptr<StoreFile> file) : file_{std::move(file)} {}
RunStore::RunStore(RunStore&&) noexcept = default;
RunStore& RunStore::operator=(RunStore&&) noexcept = default;
RunStore::~RunStore() = default;

Result<RunStore> RunStore::open(const std::string& path, Access access) {
  auto file = TRY(StoreFile::open(path, access));
  return RunStore{std::move(file)};
}

// The savepoint lets `fail` discard a run's rows and record the failure without giving up the lock.
Status RunStore::begin() { return file_->execute("BEGIN IMMEDIATE; SAVEPOINT unpublished"); }

Status RunStore::abandon() {
  return file_->in_transaction() ? file_->execute("ROLLBACK") : Status{};
}

Result<std::optional<RunRecord>> RunStore::find_submission(const std::string& workload,
                                                           const std::string& submission_id) {
  StoreQuery query =
      TRY(select_runs(*file_, "WHERE workload = ? AND submission_id = ? ORDER BY id"));
  query.bind(1, workload);
  query.bind(2, submission_id);
  return read_run_record(query);
}

Result<bool> RunStore::has_succeeded(const RunRecord& like) {
  StoreQuery query = TRY(select_runs(*file_,
                                     "WHERE workload = ? AND window_start IS ? AND window_end IS ? "
                                     "AND status = 'succeeded' ORDER BY id DESC"));
  query.bind_workload_and_window(like);
  // From the newest back, past reruns of single tasks, to the last run of them all.
  while (true) {
    const std::optional<RunRecord> run = TRY(read_run_record(query));
    if (!run) return false;
    if (run->definition != like.definition || run->parameters != like.parameters) return false;
    const bool had_every_stream =
        std::includes(like.unfed.begin(), like.unfed.end(), run->unfed.begin(), run->unfed.end());
    if (!had_every_stream) return false;
    if (run->tasks.empty()) return true;
  }
}

Status RunStore::publish(const RunRecord& run, const std::vector<Publication>& publications) {
  return write_publications(*file_, run, publications);
}

Result<std::int64_t> RunStore::succeed(const RunRecord& run) {
  return commit_run(*file_, run, "succeeded");
}

Result<std::int64_t> RunStore::fail(const RunRecord& run) {
  // SQLite ends the transaction itself on some faults, such as a full disk.
  if (!file_->execute("ROLLBACK TO unpublished")) {
    TRY(abandon());
    TRY(begin());
  }
  Result<std::int64_t> id = commit_run(*file_, run, "failed");
  if (!id) TRY(abandon());
  return id;
}

Result<std::optional<RunRecord>> RunStore::find_run(std::int64_t id) {
  StoreQuery query = TRY(select_runs(*file_, "WHERE id = ?"));
  query.bind(1, id);
  return read_run_record(query);
}

Result<std::vector<RunRecord>> RunStore::runs() {
  StoreQuery query = TRY(select_runs(*file_, "ORDER BY id"));
  std::vector<RunRecord> all;
  while (true) {
    std::optional<RunRecord> run = TRY(read_run_record(query));
    if (!run) return all;
    all.push_back(std::move(*run));
  }
}

}  // namespace flowsim::workload
