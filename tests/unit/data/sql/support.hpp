#pragma once

#include "data/doc/json_writer.hpp"
#include "data/sql/tables.hpp"
#include "support/check.hpp"

namespace flowsim::sql {

inline Result<Script> cut(std::string sql, Ending ending = Ending::Any) {
  return split_script(MappedText{SourceFile::make("q.sql", std::move(sql))}, ending);
}

inline StatementText statement_of(std::string sql) { return test::must(cut(std::move(sql))).at(0); }

/// A database, with the answers to SQL as text.
struct Session {
  explicit Session(const std::string& setup = "", const Database::Options& options = {})
      : database{test::must(Database::open(options))} {
    REQUIRE(run(setup) == "no fault");
  }

  std::string run(const std::string& sql) const {
    return test::fault_of(database->run_script(test::must(cut(sql)), now));
  }
  /// The rows as JSON, back to back, or the fault.
  std::string rows(const std::string& sql) const {
    const auto found = query_rows(*database, statement_of(sql), now);
    if (!found) return test::fault_of(found);
    std::string text;
    for (const doc::Document& row : *found) text += doc::to_json(row.root());
    return text;
  }
  std::string value(const std::string& expression) const {
    const std::string row = rows("SELECT " + expression + " AS v");
    return row.starts_with('{') ? row.substr(5, row.size() - 6) : row;
  }

  std::unique_ptr<Database> database;
  Instant now;
};

}  // namespace flowsim::sql
