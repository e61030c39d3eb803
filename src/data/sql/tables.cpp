#include "data/sql/tables.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "data/sql/convert.hpp"
#include "data/sql/flow_build.hpp"
#include "data/sql/names.hpp"
#include "data/sql/time_guard.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::sql {
namespace {

/// Visits the rows of SQL of our own, which is not held to the user's limit on steps.
Status visit_own(Database& database, const std::string& sql,
                 FunctionRef<Status(const Statement&)> visit) {
  Statement statement = TRY(database.prepare_own(sql));
  const Database::Unlimited unlimited{database};
  while (TRY(statement.step())) TRY(visit(statement));
  return {};
}

Result<std::vector<std::string>> first_column(Database& database, const std::string& sql) {
  std::vector<std::string> texts;
  TRY(visit_own(database, sql, [&](const Statement& row) {
    texts.emplace_back(row.text_at(0));
    return Status{};
  }));
  return texts;
}

/// The table's columns, with their types and collations but no constraint.
Result<std::string> loose_definition(Database& shard, const std::string& table,
                                     const std::vector<std::string>& columns) {
  // A virtual table has no root page, and is made again just as it was written.
  const auto virtual_table = TRY(first_column(
      shard, "SELECT sql FROM sqlite_schema WHERE rootpage = 0 AND name = " + quote_string(table)));
  if (!virtual_table.empty()) return virtual_table.front();
  std::vector<std::string> definitions;
  for (const std::string& column : columns) {
    const char* type = nullptr;
    const char* collation = nullptr;
    sqlite3_table_column_metadata(shard.handle(), "main", table.c_str(), column.c_str(), &type,
                                  &collation, nullptr, nullptr, nullptr);
    const bool is_typed = type != nullptr && !equal_ignoring_case(type, "ANY");
    definitions.push_back(fmt::format("{} {} COLLATE {}", quote_name(column),
                                      is_typed ? quote_name(type) : "",
                                      collation ? collation : "BINARY"));
  }
  return fmt::format("CREATE TABLE {} ({})", quote_name(table), join(definitions, ", "));
}

Status copy_table(const std::vector<Database*>& shards, const std::string& table, Database& into) {
  const std::string select = "SELECT * FROM main." + quote_name(table);
  const auto columns = TRY(shards.front()->prepare_own(select)).column_names();
  TRY(into.execute_own(TRY(loose_definition(*shards.front(), table, columns))));
  const std::vector<std::string> slots(columns.size(), "?");
  Statement insert = TRY(into.prepare_own(
      fmt::format("INSERT INTO {} VALUES ({})", quote_name(table), join(slots, ", "))));
  const Database::Unlimited unlimited{into};
  for (Database* shard : shards) {
    TRY(visit_own(*shard, select, [&](const Statement& row) {
      for (int column = 0; column < static_cast<int>(columns.size()); ++column) {
        sqlite3_bind_value(insert.handle(), column + 1, sqlite3_column_value(row.handle(), column));
      }
      return insert.run();
    }));
  }
  return {};
}

}  // namespace

Result<std::vector<std::string>> user_tables(Database& database) {
  return first_column(database,
                      "SELECT name FROM pragma_table_list"
                      " WHERE schema = 'main' AND type IN ('table', 'virtual')"
                      " AND substr(name, 1, 7) <> 'sqlite_'"
                      " AND name NOT IN ('flow_migrations', 'gazette_checkpoint') ORDER BY name");
}

Result<std::vector<std::string>> virtual_tables(Database& database) {
  return first_column(
      database, "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'virtual'");
}

Result<std::int64_t> count_rows(Database& database, const std::string& table) {
  const auto count = TRY(first_column(database, "SELECT count(*) FROM main." + quote_name(table)));
  return parse_number<std::int64_t>(count.front()).value_or(0);
}

Result<TableSize> measure_table(Database& database, const std::string& table) {
  // The other kinds of hidden column are worked out when they are read, and take no room.
  auto stored = TRY(first_column(
      database,
      fmt::format("SELECT name FROM pragma_table_xinfo({}, 'main') WHERE hidden IN (0, 3)",
                  quote_string(table))));
  for (std::string& column : stored) column = quote_name(column);
  TableSize size;
  TRY(visit_own(database,
                fmt::format("SELECT {} FROM main.{}", join(stored, ", "), quote_name(table)),
                [&](const Statement& row) {
                  ++size.rows;
                  for (int column = 0; column < static_cast<int>(stored.size()); ++column) {
                    size.bytes += bytes_of(sqlite3_column_value(row.handle(), column));
                  }
                  return Status{};
                }));
  return size;
}

Status for_each_row(Database& database, const std::string& table,
                    FunctionRef<Status(doc::Value)> visit) {
  auto key = TRY(first_column(
      database, fmt::format("SELECT name FROM pragma_table_info({}, 'main') WHERE pk ORDER BY pk",
                            quote_string(table))));
  for (std::string& column : key) column = quote_name(column);
  // Without NOT INDEXED, SQLite might scan a covering index and give the rows in its order.
  const std::string order = key.empty() ? "NOT INDEXED" : "ORDER BY " + join(key, ", ");
  RowPacker packer;
  std::vector<std::string> names;
  return visit_own(database, fmt::format("SELECT * FROM main.{} {}", quote_name(table), order),
                   [&](const Statement& row) -> Status {
                     if (names.empty()) names = row.column_names();
                     return visit(TRY(packer.pack_row(row, names)));
                   });
}

Result<Statement> prepare_query(Database& database, const StatementText& query) {
  Statement statement = TRY(database.prepare(query));
  if (!statement.is_read_only() || statement.column_names().empty() ||
      !statement.parameter_names().empty()) {
    return error("sql-refused", query.locate(), "a test's query only reads, and has no parameters")
        .with_hint("write one SELECT; change state with a seedState step");
  }
  TRY(check_quoted_names(database, query));
  return statement;
}

Result<std::vector<doc::Document>> query_rows(Database& database, const StatementText& query,
                                              Instant now) {
  Statement statement = TRY(prepare_query(database, query));
  const auto names = statement.column_names();
  database.start_work(now);
  RowPacker packer;
  MemoryAccount memory;
  std::vector<doc::Document> rows;
  while (TRY(statement.step())) {
    rows.emplace_back(TRY(packer.pack_row(statement, names)));
    TRY(memory.charge(rows.back().footprint()));
  }
  return rows;
}

Result<std::unique_ptr<Database>> unite(const std::vector<Database*>& shards,
                                        const Database::Options& options) {
  ASSERT(!shards.empty());
  auto united = TRY(Database::open(options));
  for (const std::string& table : TRY(user_tables(*shards.front()))) {
    TRY(copy_table(shards, table, *united));
  }
  for (const std::string& view :
       TRY(first_column(*shards.front(), "SELECT sql FROM sqlite_schema WHERE type = 'view'"))) {
    TRY(united->execute_own(view));
  }
  guard_stored_time_calls(united->handle());
  match_blobs_as_text(united->handle());
  return united;
}

}  // namespace flowsim::sql
