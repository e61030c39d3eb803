#include "engines/sqlite/migrations.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "data/sql/flow_build.hpp"

namespace flowsim::sqlite {
namespace {

/// How many of the migrations the database has had. Flow ignores white space around each.
Result<std::size_t> count_applied(sql::Database& database, const std::vector<Migration>& migrations,
                                  const Location& derivation) {
  const sql::Database::Unlimited unlimited{database};
  auto applied =
      TRY(database.prepare_own("SELECT script FROM flow_migrations ORDER BY script_index"));
  std::size_t count = 0;
  for (; TRY(applied.step()); ++count) {
    const bool removed = count == migrations.size();
    if (!removed && trim(applied.text_at(0)) == trim(migrations[count].text)) continue;
    return error("migration-changed", removed ? derivation : migrations[count].where,
                 fmt::format("migration {} has been {} since it ran on the saved state", count + 1,
                             removed ? "removed" : "edited"))
        .with_hint("Flow never runs a migration again: restore it, and add a new one after it");
  }
  return count;
}

Status record(sql::Database& database, std::size_t index, const Migration& migration) {
  const sql::Database::Unlimited unlimited{database};
  auto insert = TRY(database.prepare_own("INSERT INTO flow_migrations VALUES (?, ?)"));
  insert.bind_integer(1, static_cast<std::int64_t>(index));
  insert.bind_text(2, migration.text);
  return insert.run();
}

}  // namespace

Status create_flow_tables(sql::Database& database) {
  return database.execute_own(
      "CREATE TABLE flow_migrations (script_index INTEGER PRIMARY KEY, script TEXT NOT NULL);"
      "CREATE TABLE gazette_checkpoint (rowid INTEGER PRIMARY KEY, checkpoint BLOB);");
}

Status migrate(sql::Database& database, const std::vector<Migration>& migrations, Instant now,
               const Location& derivation) {
  const std::size_t applied = TRY(count_applied(database, migrations, derivation));
  // Those that ran before the state was saved may have left BLOBs in it.
  for (std::size_t index = 0; index < applied; ++index) {
    sql::match_blobs_as_text_after(database.handle(), migrations[index].text);
  }
  for (std::size_t index = applied; index < migrations.size(); ++index) {
    TRY(database.run_script(migrations[index].script, now));
    TRY(record(database, index, migrations[index]));
  }
  return {};
}

}  // namespace flowsim::sqlite
