#include "data/sql/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/text.hpp"
#include "data/sql/flow_build.hpp"
#include "data/sql/functions.hpp"
#include "data/sql/global.hpp"
#include "data/sql/names.hpp"
#include "data/sql/returning.hpp"
#include "data/sql/time_guard.hpp"
#include "data/sql/tokenizer.hpp"
#include "data/sql/versions.hpp"

namespace flowsim::sql {
namespace {

constexpr int kStepsBetweenChecks = 1000;
constexpr const char* kSettings =
    "PRAGMA page_size = 16384; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
    "PRAGMA secure_delete = OFF;";

/// SQLite gives no offset for some faults, but its message ends with the name at fault.
std::size_t find_named_token(std::string_view sql, std::string_view message) {
  const std::string_view name = message.substr(message.find_last_of(" .") + 1);
  if (!message.starts_with("no such ") && !contains(message, " named ")) return 0;
  for (const Token& token : tokenize(sql)) {
    if (token.is_name() && equal_ignoring_case(token.unquoted(), name)) return token.offset;
  }
  return 0;
}

std::string hint_for(std::string_view message) {
  if (message.starts_with("no such table"))
    return "check its spelling, or create it in a migration";
  if (message.starts_with("no such column")) {
    return "check its spelling; a field of the source document is written with `$` in front";
  }
  if (message == "malformed JSON" && library_version_number() < 3'042'000) {
    return "Flow's SQLite also reads JSON5, which this one does not";
  }
  if (message.starts_with("UNIQUE constraint")) {
    return "if a document can come twice, use INSERT OR IGNORE or ON CONFLICT";
  }
  return {};
}

Diagnostic refused(Location where, std::string why) {
  return error("sql-refused", std::move(where), std::move(why)).with_hint("remove the statement");
}

}  // namespace

void Database::Close::operator()(sqlite3* handle) const noexcept { sqlite3_close_v2(handle); }

Database::Database(const Options& options)
    : random_{options.random}, max_steps_{options.max_steps} {}

Result<std::unique_ptr<Database>> Database::open(const Options& options) {
  configure_process();
  std::unique_ptr<Database> database{new Database{options}};
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(":memory:", &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
                                   sealed_file_system());
  database->handle_.reset(handle);
  if (code != SQLITE_OK) return database->explain(code, {});

  database->sandbox_.install(handle);
  install_seeded_functions(handle, database->random_);
  install_newer_functions(handle);
  if (is_older_than_flows()) install_returning_function(handle);
  limit_to_flows_build(handle);
  const auto is_over_limit = [](void* self) {
    auto& running = *static_cast<Database*>(self);
    running.steps_running_ += kStepsBetweenChecks;
    return running.steps_ended_ + running.steps_running_ > running.max_steps_ ? 1 : 0;
  };
  sqlite3_progress_handler(handle, kStepsBetweenChecks, is_over_limit, database.get());

  TRY(database->execute_own(kSettings));
  TRY(database->load(options));
  TRY(database->execute_own("BEGIN"));
  return database;
}

void Database::start_work(Instant now) {
  set_thread_clock(now);
  steps_ended_ = steps_running_ = 0;
}

bool Database::spend_steps(std::uint64_t steps) {
  steps_running_ = 0;
  return (steps_ended_ += steps) <= max_steps_;
}

Result<Statement> Database::compile(std::string_view sql, const StatementText& text) {
  sqlite3_stmt* handle = nullptr;
  const int code = sqlite3_prepare_v3(handle_.get(), sql.data(), static_cast<int>(sql.size()),
                                      SQLITE_PREPARE_PERSISTENT, &handle, nullptr);
  if (code == SQLITE_OK) return Statement{*this, handle, text};
  if (!text.block) return explain(code, {});
  const int offset = sqlite3_error_offset(handle_.get());
  const std::string_view message = sqlite3_errmsg(handle_.get());
  const std::size_t at = offset >= 0 ? offset : find_named_token(sql, message);
  return explain(code, text.locate(sandbox_.refusal.empty() ? std::min(at, sql.size()) : 0));
}

Result<Statement> Database::prepare(const StatementText& text, std::vector<Access>* accesses) {
  // The authorizer hears of VACUUM only once it runs.
  if (equal_ignoring_case(text.text().substr(0, 6), "vacuum")) {
    return refused(text.locate(), "SQL cannot VACUUM: it runs inside a transaction, with no file");
  }
  TRY(check_features(text, library_version_number()));
  TRY(check_no_limit_on_write(text));
  guard_time_calls(handle(), text.text());

  std::vector<Access> heard;
  const auto compile_and_listen = [&](std::string_view sql, std::vector<Access>& log) {
    sandbox_.log = &log;
    auto compiled = compile(sql, text);
    sandbox_.log = nullptr;
    return compiled;
  };
  Statement statement = TRY(compile_and_listen(text.text(), heard));
  if (accesses) accesses->insert(accesses->end(), heard.begin(), heard.end());
  // This expires the statement, which SQLite then compiles again by itself.
  match_blobs_as_text_after(handle(), text.text());
  if (!is_older_than_flows()) return statement;

  TRY(check_rowids(*this, text, [&](std::string_view sql) -> Result<std::vector<Access>> {
    std::vector<Access> log;
    TRY(compile_and_listen(sql, log));
    return log;
  }));
  const std::optional<std::string> mended = TRY(mend_returning(*this, text, statement, heard));
  if (!mended) return statement;
  if (auto compiled = compile(*mended, text)) return compiled;
  return too_old(text.locate(), "this SQLite can misread the columns of this RETURNING");
}

Status Database::run_script(const Script& script, Instant now) {
  start_work(now);
  for (const StatementText& text : script) {
    Statement statement = TRY(prepare(text));
    if (const auto names = statement.parameter_names(); !names.empty()) {
      return error("unknown-parameter", statement.locate_parameter(names.front()),
                   fmt::format("there is no document here for {} to read", names.front()))
          .with_hint("only a lambda has parameters");
    }
    TRY(statement.run());
    // A pragma takes effect again when it runs.
    match_blobs_as_text_after(handle(), text.text());
  }
  Status committed = commit();
  if (!committed && !script.empty()) committed.error().where = script.back().locate();
  return committed;
}

Result<Statement> Database::prepare_own(std::string_view sql) {
  sandbox_.enforced = false;
  auto statement = compile(sql, {});
  sandbox_.enforced = true;
  return statement;
}

Status Database::execute_own(const std::string& sql) {
  const Unlimited unlimited{*this};
  sandbox_.enforced = false;
  const int code = sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr);
  sandbox_.enforced = true;
  return code == SQLITE_OK ? Status{} : explain(code, {});
}

Status Database::commit() {
  int broken = 0;
  int unused = 0;
  sqlite3_db_status(handle(), SQLITE_DBSTATUS_DEFERRED_FKS, &broken, &unused, 0);
  if (broken == 0) return sandbox_.needs_real_commits ? execute_own("COMMIT; BEGIN") : Status{};
  Diagnostic fault =
      error("sql-error", {}, "FOREIGN KEY constraint failed at commit")
          .with_hint("a deferred key must hold again by the end of each transaction");
  const Unlimited unlimited{*this};
  if (auto orphans = prepare_own("PRAGMA foreign_key_check"); orphans && TRY(orphans->step())) {
    fault.details.push_back(
        fmt::format("a row of {} has no parent in {}, at the end of a transaction",
                    orphans->text_at(0), orphans->text_at(2)));
  }
  return fault;
}

std::int64_t Database::total_changes() const { return sqlite3_total_changes64(handle()); }

Diagnostic Database::explain(int code, Location where) {
  if (code == SQLITE_NOMEM) return MemoryMeter::of_this_thread().exhausted(std::move(where));
  if (code == SQLITE_INTERRUPT) {
    return error("step-limit", std::move(where),
                 fmt::format("this SQL ran past the limit of {} steps", max_steps_))
        .with_hint("look for a recursion that never ends, or raise --max-steps");
  }
  if (!sandbox_.refusal.empty())
    return refused(std::move(where), std::exchange(sandbox_.refusal, {}));
  const std::string message = sqlite3_errmsg(handle());
  if (auto newer = as_too_old(code, message, where)) return std::move(*newer);
  if (auto lack = explain_lack(message, where)) return std::move(*lack);
  return error("sql-error", std::move(where), abbreviate(message, 400))
      .with_hint(hint_for(message));
}

}  // namespace flowsim::sql
