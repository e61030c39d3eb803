#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/result.hpp"
#include "data/doc/document.hpp"
#include "data/sql/database.hpp"
#include "data/sql/table_size.hpp"

/// Looking at a derivation's state from outside.
namespace flowsim::sql {

/// By name. Leaves out SQLite's own tables, Flow's, and those behind a virtual table.
Result<std::vector<std::string>> user_tables(Database& database);
/// Those of them that an extension keeps, such as a full-text index.
Result<std::vector<std::string>> virtual_tables(Database& database);

Result<std::int64_t> count_rows(Database& database, const std::string& table);
/// Reads all of it.
Result<TableSize> measure_table(Database& database, const std::string& table);

/// Visits each row as an object, by primary key, or else in order of insertion.
Status for_each_row(Database& database, const std::string& table,
                    FunctionRef<Status(doc::Value)> visit);

/// Refuses a statement that writes, has parameters or gives no columns.
Result<Statement> prepare_query(Database& database, const StatementText& query);
/// The rows of such a statement.
Result<std::vector<doc::Document>> query_rows(Database& database, const StatementText& query,
                                              Instant now);

/// A database in which each table holds the rows of that table in all of `shards`. It has their
/// views and none of their constraints, since two shards may hold the same key.
Result<std::unique_ptr<Database>> unite(const std::vector<Database*>& shards,
                                        const Database::Options& options);

}  // namespace flowsim::sql
