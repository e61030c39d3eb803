#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/limits.hpp"
#include "data/doc/document.hpp"
#include "data/sql/database.hpp"
#include "engines/stream/syntax/tree.hpp"

/// SELECTs that run once over finished input, and so can use all of SQLite: joins, subqueries and
/// window functions. The caller gathers each stream's Rows, loads them into Tables, and then
/// prepares and runs a TableSelect. A part of the query that has a time window is run beforehand by
/// the streaming engine, and its results are loaded as one more table.
///
/// A table is *open* if its columns were not declared. It has the properties that its rows have,
/// and a query may name others, which are NULL.
namespace flowsim::stream {

/// Rows, each an object, with the order of their columns.
struct Rows {
  /// Nothing if they are whatever properties the rows have.
  std::optional<std::vector<std::string>> columns;
  std::vector<doc::Document> rows;
  /// For rows of a stream, the clock at each one's publication.
  std::vector<Instant> published;

  /// Keeps a row of a stream, at the cost of `memory`.
  Status keep(doc::Value row, Instant now, MemoryAccount& memory) {
    published.push_back(now);
    return memory.charge(rows.emplace_back(row).footprint() + 2 * sizeof now);
  }
};

/// A SELECT that runs once, over its streams as tables, with all of SQLite's power.
struct TableSelect {
  std::shared_ptr<const Script> script;
  const Node* select = nullptr;
  /// The table that stands for a windowed SELECT inside it, or for a name in a FROM.
  std::map<const Node*, std::string> stand_ins;
  /// The zone of a compared time that is written without an offset. Empty for UTC.
  std::string time_zone;

  /// The tables that it reads: streams by their names, and the stand-ins.
  std::set<std::string> tables() const;
  /// The place where the query windows by `_tp_time`, if the rows of `input` have none of their own
  /// and so take the clock's. Otherwise empty.
  Location windows_by_clock(const Rows& input) const;
};

/// The tables that enclosing WITH clauses define, outermost first.
using CommonTables = std::vector<const Node*>;

/// Visits each name in a FROM under `node` that is not a common table's, and each windowed SELECT,
/// with the common tables that are in scope there. It does not look inside a windowed SELECT.
void find_sources(const Node& node, CommonTables& in_scope,
                  FunctionRef<void(const Node&, const CommonTables&)> visit);
const Node* find_common_table(const CommonTables& in_scope, std::string_view name);

/// Streams loaded as tables, and the queries that run over them.
class Tables {
 public:
  /// A query over tables may take a hundred times the steps of a lambda.
  static Result<Tables> open(const Limits& limits, std::uint64_t seed);

  /// Loads, or replaces, a table. An open table gets only the columns that `readers` could name.
  Status load(const std::string& name, const Rows& rows,
              const std::vector<const TableSelect*>& readers);

  /// Indexes whatever the query compares as an instant or joins on, wherever that can be done.
  void index_compared_columns(const TableSelect& query);

  /// A column that an open table lacks is NULL, and adds a warning.
  Result<sql::Statement> prepare(const TableSelect& query, Diagnostics& warnings);
  /// Gives each row of a prepared query, as an object with the properties `column_names` has.
  Status run(sql::Statement& statement, Instant now, FunctionRef<Status(doc::Value)> give);
  /// As SQLite names them, with `:1`, `:2` after a name that repeats.
  static std::vector<std::string> column_names(const sql::Statement& statement);

  sql::Database& database() { return *database_; }

 private:
  explicit Tables(std::unique_ptr<sql::Database> database) : database_{std::move(database)} {}

  /// False if no open table that the query reads could take it.
  Result<bool> add_null_column(const TableSelect& query, const Node& column, Diagnostics& warnings);

  std::unique_ptr<sql::Database> database_;
  /// The tables whose columns are not declared, and whether each has rows.
  std::map<std::string, bool> open_tables_;
};

}  // namespace flowsim::stream
