#include "data/sql/sandbox.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "data/sql/flow_build.hpp"

namespace flowsim::sql {
namespace {

/// Setting these would affect the whole process, or let SQL corrupt its database.
constexpr std::array<std::string_view, 7> kRefusedPragmas{
    "data_store_directory", "hard_heap_limit", "soft_heap_limit", "temp_store_directory", "threads",
    "writable_schema",      "schema_version"};
/// Storage is flowsim's to tune, and these change no result.
constexpr std::array<std::string_view, 4> kIgnoredPragmas{"journal_mode", "mmap_size", "page_size",
                                                          "temp_store"};

template <typename Names>
bool is_among(const Names& names, std::string_view name) {
  return std::find(names.begin(), names.end(), to_lower(name)) != names.end();
}

/// Empty if the action is allowed. For a pragma, `first` is its name and `second` the value being
/// set; for a function, `second` is its name.
std::string refusal_of(int action, std::string_view first, std::string_view second) {
  if (action == SQLITE_ATTACH || action == SQLITE_DETACH) return "SQL cannot open other databases";
  if (action == SQLITE_TRANSACTION) {
    return "SQL cannot begin or end a transaction: it already runs inside one";
  }
  if (action == SQLITE_FUNCTION && (second == "load_extension" || second == "fts3_tokenizer")) {
    return "SQL cannot load extensions";
  }
  if (action == SQLITE_PRAGMA && !second.empty() && is_among(kRefusedPragmas, first)) {
    return fmt::format("SQL cannot set PRAGMA {}", first);
  }
  return {};
}

void record(std::vector<Access>& log, int action, const std::string& first,
            const std::string& second) {
  if (action == SQLITE_READ) log.push_back({Access::Kind::Read, first, second});
  if (action == SQLITE_INSERT) log.push_back({Access::Kind::Insert, first});
  if (action == SQLITE_UPDATE) log.push_back({Access::Kind::Update, first, second});
  if (action == SQLITE_DELETE) log.push_back({Access::Kind::Delete, first});
  if (action == SQLITE_FUNCTION) log.push_back({Access::Kind::Call, to_lower(second)});
}

/// SQLite calls this for each thing that a statement would do, while it prepares the statement.
int authorize(void* self, int action, const char* first, const char* second, const char*,
              const char*) {
  auto& sandbox = *static_cast<Sandbox*>(self);
  if (!sandbox.enforced) return SQLITE_OK;
  if (!first) first = "";
  if (!second) second = "";
  if (std::string refusal = refusal_of(action, first, second); !refusal.empty()) {
    sandbox.refusal = std::move(refusal);
    return SQLITE_DENY;
  }
  if (action == SQLITE_FUNCTION && flow_lacks_function(second)) return SQLITE_DENY;
  if (action == SQLITE_SAVEPOINT ||
      (action == SQLITE_PRAGMA && equal_ignoring_case(first, "defer_foreign_keys"))) {
    sandbox.needs_real_commits = true;
  }
  if (sandbox.log) record(*sandbox.log, action, first, second);
  const bool tunes = action == SQLITE_PRAGMA && *second != '\0' && is_among(kIgnoredPragmas, first);
  return tunes ? SQLITE_IGNORE : SQLITE_OK;
}

}  // namespace

void Sandbox::install(sqlite3* connection) {
  sqlite3_limit(connection, SQLITE_LIMIT_WORKER_THREADS, 0);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, nullptr);
  sqlite3_set_authorizer(connection, authorize, this);
}

}  // namespace flowsim::sql
