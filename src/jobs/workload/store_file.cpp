#include "jobs/workload/store_file.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/stat.h>

#include <array>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/sql/convert.hpp"
#include "data/sql/global.hpp"
#include "engines/stream/bind/column_type.hpp"

namespace flowsim::workload {
namespace {

/// The application id, as its bytes lie in the file's header and as a number.
constexpr std::string_view kStoreMark = "FSim";
constexpr std::size_t kStoreMarkAt = 68;
constexpr std::int64_t kStoreApplicationId = 0x4653696D;
constexpr std::int64_t kStoreVersion = 1;
constexpr int kLockWaitMinutes = 60;

/// Stores outlive releases: a change to this needs a new version, and a migration.
constexpr const char* kStoreSchema = R"(
CREATE TABLE _flowsim_runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  workload TEXT NOT NULL,
  window_start TEXT,
  window_end TEXT,
  definition TEXT NOT NULL,
  revision INTEGER NOT NULL,
  parameters TEXT NOT NULL,
  submission_id TEXT,
  tasks TEXT,
  rerun_of INTEGER,
  status TEXT NOT NULL CHECK (status IN ('succeeded', 'failed')),
  error TEXT,
  unfed TEXT
);
CREATE INDEX _flowsim_runs_by_window ON _flowsim_runs (workload, window_start, window_end);
CREATE INDEX _flowsim_runs_by_submission ON _flowsim_runs (workload, submission_id);
)";

std::string store_remedy(int code) {
  switch (code) {
    case SQLITE_BUSY:
      return fmt::format("another process has held it for {} minutes; end that, and run again",
                         kLockWaitMinutes);
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY: return "check that its folder exists, and that you may write to both";
    case SQLITE_FULL:
    case SQLITE_IOERR: return "check the disk, and its free space";
    case SQLITE_NOMEM: return "raise --max-memory";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: return "restore it from a copy, or start a new store";
    default: return "check any changes that were made to its tables outside flowsim";
  }
}

}  // namespace

void StoreQuery::Finalize::operator()(sqlite3_stmt* handle) const noexcept {
  sqlite3_finalize(handle);
}

void StoreQuery::note_binding(int code) {
  if (code != SQLITE_OK) binding_fault_ = code;
}

void StoreQuery::bind(int index, std::int64_t number) {
  note_binding(sqlite3_bind_int64(handle_.get(), index, number));
}

void StoreQuery::bind(int index, std::string_view text) {
  note_binding(sqlite3_bind_text64(handle_.get(), index, text.empty() ? "" : text.data(),
                                   text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

Status StoreQuery::bind_value(int index, doc::Value value) {
  switch (value ? value.kind() : doc::Kind::Null) {
    case doc::Kind::Null: note_binding(sqlite3_bind_null(handle_.get(), index)); break;
    case doc::Kind::Boolean: bind(index, value.as_boolean() ? 1 : 0); break;
    case doc::Kind::Integer: bind(index, value.as_integer()); break;
    case doc::Kind::Float:
      note_binding(sqlite3_bind_double(handle_.get(), index, value.as_float()));
      break;
    case doc::Kind::String: bind(index, value.as_string()); break;
    case doc::Kind::Array:
    case doc::Kind::Object: bind(index, doc::to_json(value)); break;
    case doc::Kind::Unsigned: return sql::integer_too_large(value);
  }
  return {};
}

void StoreQuery::bind_workload_and_window(const RunRecord& run) {
  bind(1, run.workload);
  if (!run.window) return;
  bind(2, stream::format_bound(run.window->start));
  bind(3, stream::format_bound(run.window->end));
}

Result<bool> StoreQuery::step() {
  const int code = binding_fault_ == SQLITE_OK ? sqlite3_step(handle_.get()) : binding_fault_;
  if (code == SQLITE_ROW) return true;
  Result<bool> outcome = code == SQLITE_DONE ? Result<bool>{false} : file_->fault(code);
  sqlite3_reset(handle_.get());
  return outcome;
}

Status StoreQuery::run() {
  while (true) {
    const bool has_row = TRY(step());
    if (!has_row) return {};
  }
}

bool StoreQuery::is_null(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_NULL;
}

std::int64_t StoreQuery::integer(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

std::string StoreQuery::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(handle_.get(), column));
  if (!bytes) return {};
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

Result<std::optional<Window>> StoreQuery::window(int column) const {
  if (is_null(column) && is_null(column + 1)) return std::nullopt;
  const auto start = parse_rfc3339(text(column));
  const auto end = parse_rfc3339(text(column + 1));
  if (start && end && *start < *end) return Window{*start, *end};
  return file_->damaged(fmt::format("`{}` to `{}` is not a window", abbreviate(text(column)),
                                    abbreviate(text(column + 1))));
}

void StoreFile::Close::operator()(sqlite3* handle) const noexcept { sqlite3_close_v2(handle); }

Result<std::unique_ptr<StoreFile>> StoreFile::open(const std::string& path,
                                                   RunStore::Access access) {
  auto file = std::make_unique<StoreFile>();
  file->name_ = printable_line(path);
  // To SQLite a bare `:memory:`, `file:…` or empty name is not a file of that name.
  file->path_ = path.starts_with('/') ? path : "./" + path;
  TRY(file->connect(access));
  TRY(file->check_header());
  TRY(access == RunStore::Access::Write ? file->create_if_empty()
                                        : file->execute("PRAGMA query_only = ON"));
  TRY(file->check_version());
  return file;
}

Status StoreFile::connect(RunStore::Access access) {
  struct stat facts {};
  const bool exists = stat(path_.c_str(), &facts) == 0;
  if (exists && !S_ISREG(facts.st_mode)) return not_a_store();
  if (!exists && access == RunStore::Access::Read) {
    return error("missing-file", {}, fmt::format("there is no store at {}", name_))
        .with_hint("`flowsim workload run` and `backfill` create one with --store");
  }
  sql::configure_process();
  // Even a reader has to be able to undo the half-written run of a process that was killed.
  const int flags =
      SQLITE_OPEN_READWRITE | (access == RunStore::Access::Write ? SQLITE_OPEN_CREATE : 0);
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(path_.c_str(), &handle, flags, nullptr);
  handle_.reset(handle);
  if (code != SQLITE_OK) return fault(code);
  sqlite3_busy_timeout(handle, kLockWaitMinutes * 60 * 1000);
  sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  return {};
}

/// Looks before SQLite does, since that would recover or checkpoint another program's database,
/// and take a file of one byte for empty. It reads through SQLite's own descriptor, because closing
/// a second would drop the process's locks.
Status StoreFile::check_header() const {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  if (!file || !file->pMethods) return fault(SQLITE_CANTOPEN);
  std::array<char, kStoreMark.size()> mark{};
  const int first_byte = file->pMethods->xRead(file, mark.data(), 1, 0);
  const bool is_empty = first_byte == SQLITE_IOERR_SHORT_READ;
  if (is_empty) return {};
  if (first_byte != SQLITE_OK) return fault(SQLITE_IOERR);
  file->pMethods->xRead(file, mark.data(), mark.size(), kStoreMarkAt);
  if (std::string_view{mark.data(), mark.size()} != kStoreMark) return not_a_store();
  return {};
}

Status StoreFile::create_if_empty() const {
  if (TRY(read_pragma("application_id")) != 0) return {};
  TRY(execute("BEGIN IMMEDIATE"));
  // Another process may have created it while this one waited.
  if (TRY(read_pragma("schema_version")) != 0) return execute("ROLLBACK");
  return execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {} COMMIT",
                             kStoreApplicationId, kStoreVersion, kStoreSchema));
}

Status StoreFile::check_version() const {
  if (TRY(read_pragma("application_id")) != kStoreApplicationId) return not_a_store();
  const std::int64_t version = TRY(read_pragma("user_version"));
  if (version == kStoreVersion) return {};
  if (version < kStoreVersion) return damaged(fmt::format("its version is {}", version));
  return error("newer-store", {},
               fmt::format("the store {} has version {}, and this flowsim reads version {}", name_,
                           version, kStoreVersion))
      .with_hint("upgrade flowsim, or give --store another path");
}

Result<std::int64_t> StoreFile::read_pragma(std::string_view name) const {
  StoreQuery query = TRY(prepare(fmt::format("PRAGMA {}", name)));
  return TRY(query.step()) ? query.integer(0) : 0;
}

Result<StoreQuery> StoreFile::prepare(const std::string& sql) const {
  sqlite3_stmt* handle = nullptr;
  const int code = sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &handle, nullptr);
  if (code != SQLITE_OK) return fault(code);
  return StoreQuery{*this, handle};
}

Status StoreFile::execute(const std::string& sql) const {
  const int code = sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr);
  if (code != SQLITE_OK) return fault(code);
  return {};
}

bool StoreFile::in_transaction() const { return sqlite3_get_autocommit(handle_.get()) == 0; }

Diagnostic StoreFile::fault(int code) const {
  const bool is_latest = sqlite3_errcode(handle_.get()) == code;
  const char* why = is_latest ? sqlite3_errmsg(handle_.get()) : sqlite3_errstr(code);
  return error("store-failed", {},
               fmt::format("cannot use the store {}: {}", name_, printable_line(why)))
      .with_hint(store_remedy(code));
}

Diagnostic StoreFile::damaged(std::string_view how) const {
  return error("store-failed", {},
               fmt::format("the store {} is damaged: {}", name_, printable_line(how)))
      .with_hint(store_remedy(SQLITE_CORRUPT));
}

Diagnostic StoreFile::not_a_store() const {
  return error("not-a-store", {}, fmt::format("{} is not a flowsim store", name_))
      .with_hint("give --store a file that `flowsim workload` made, or a new path for a first run");
}

}  // namespace flowsim::workload
