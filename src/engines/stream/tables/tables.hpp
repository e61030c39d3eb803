#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/limits.hpp"
#include "data/sql/database.hpp"
#include "engines/stream/bind/differences.hpp"
#include "engines/stream/tables/rows.hpp"
#include "engines/stream/tables/table_select.hpp"

/// SELECTs that run once over finished input, and so can use all of SQLite: joins, subqueries and
/// window functions. The caller gathers each stream's Rows, loads them into Tables, and then
/// prepares and runs a TableSelect. A part of the query that has a time window is run beforehand by
/// the streaming engine, and its results are loaded as one more table.
///
///   rows.hpp             makes a table of rows
///   select_writer.hpp    writes the bound SELECT for SQLite
///   indexes.hpp          chooses indexes for one that is run many times
///   missing_columns.hpp  explains the columns that no row had
namespace flowsim::stream {

/// A TableSelect, over the tables as they were when it was prepared.
struct PreparedSelect {
  std::shared_ptr<const Script> script;
  sql::Statement statement;
  std::shared_ptr<const Select> bound;
};

/// Streams loaded as tables, and the queries that run over them.
class Tables {
 public:
  /// A query over tables may take a hundred times the steps of a lambda.
  static Result<Tables> open(const Limits& limits, std::uint64_t seed);

  /// Loads, or replaces, a table. If its columns were not declared, it gets those that `readers`
  /// could name.
  Status load(const std::string& name, const Rows& rows,
              const std::vector<const TableSelect*>& readers);
  /// Makes a table for rows that are still to come, so that a query can be checked.
  Status declare(const std::string& name, const Relation& relation,
                 const std::vector<const TableSelect*>& readers);

  /// Indexes whatever the query compares as an instant or joins on, wherever that can be done.
  void index_compared_columns(const TableSelect& query);

  Result<PreparedSelect> prepare(const TableSelect& query, Diagnostics& warnings);
  /// For one that has been bound over `relation_of` each of its tables already.
  Result<PreparedSelect> prepare_as_bound(const TableSelect& query, Diagnostics& warnings);
  /// Finds the faults that no input could mend, over tables that are only declared. Gives what is
  /// known of its results.
  Result<Relation> check(const TableSelect& query);
  /// Gives each row as an object, with a property for each of the results.
  Status run(PreparedSelect& query, Instant now, Diagnostics& warnings,
             FunctionRef<Status(doc::Value)> give);

  const Relation& relation_of(const std::string& table) const { return tables_.at(table); }
  sql::Database& database() { return *database_; }

 private:
  explicit Tables(std::unique_ptr<sql::Database> database)
      : database_{std::move(database)}, differences_{std::make_unique<Differences>(*database_)} {}

  Result<sql::Statement> prepare_bound(const TableSelect& query, const Select& select,
                                       Diagnostics& warnings);

  std::unique_ptr<sql::Database> database_;
  std::unique_ptr<Differences> differences_;
  std::map<std::string, Relation> tables_;
  std::set<std::string> empty_tables_;
};

}  // namespace flowsim::stream
