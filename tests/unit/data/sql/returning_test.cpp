#include <fmt/core.h>

#include "base/text.hpp"
#include "data/sql/convert.hpp"
#include "data/sql/versions.hpp"
#include "support.hpp"

namespace flowsim::sql {
namespace {

bool is_refused_as_too_old(const Result<std::string>& rows) {
  return !rows && is_too_old(rows.error()) && is_older_than_flows();
}

/// The rows of a statement that may write, as JSON.
Result<std::string> rows_given(const Session& session, const std::string& sql) {
  Statement statement = TRY(session.database->prepare(statement_of(sql)));
  RowPacker packer;
  std::string text;
  while (TRY(statement.step())) {
    text += doc::to_json(TRY(packer.pack_row(statement, statement.column_names())));
  }
  return text;
}

TEST_CASE("RETURNING gives what a SELECT of the row gives, or is refused") {
  for (const char* first :
       {"TEXT NOT NULL", "REAL", "INTEGER PRIMARY KEY", "", "TEXT COLLATE NOCASE"}) {
    for (const char* second : {"TEXT", "REAL", "INT", "", "TEXT COLLATE NOCASE"}) {
      const std::string table = fmt::format("CREATE TABLE t (a {}, b {})", first, second);
      const Session session{table};
      for (const char* value : {"7", "110.5", "'7'", "'Ab'", "NULL"}) {
        for (const char* results :
             {"*", "(b), t.a AS c, rowid AS r", "b > 50, '7' = b",
              "b IS NULL, b NOTNULL, b IS NOT NULL", "b BETWEEN 8 AND '200' x",
              "CASE b WHEN 7 THEN b / 2 ELSE b || '' END", "b = 'ab'",
              "b IN (SELECT 7), b NOT IN ('7')", "(b, 1) < (50, 1)", "max(b, 'aa') = 'aa'",
              "(SELECT 1 WHERE b > 50)", "a = b", "b = a", "a NOT BETWEEN 0.5 AND '1'"}) {
          const std::string sql = fmt::format(
              "REPLACE INTO t (rowid, a, b) VALUES (1, 1, {}) RETURNING {}", value, results);
          CAPTURE(table);
          CAPTURE(sql);
          auto returned = rows_given(session, sql);
          if (is_refused_as_too_old(returned)) {
            CHECK(
                (contains(table, "NOCASE") || contains(results, "WHERE") || contains(value, "Ab")));
            continue;
          }
          CHECK(test::must(std::move(returned)) ==
                session.rows(fmt::format("SELECT {} FROM t", results)));
        }
      }
    }
  }
}

TEST_CASE("a RETURNING that is right, or can be mended, is not refused") {
  const Session session{
      "CREATE TABLE log (pen TEXT, kilos REAL); INSERT INTO log VALUES ('n', 2);"
      "CREATE TABLE t (pen TEXT PRIMARY KEY NOT NULL, kilos REAL, fed DATETIME, end INT)"};
  const auto returning = [&](const std::string& results) {
    return test::must(rows_given(
        session, "REPLACE INTO t VALUES ('n', 110, '2025-01-02', 3) RETURNING " + results));
  };
  CHECK(returning("kilos, kilos>50") == R"({"kilos":110.0,"kilos>50":1})");
  CHECK(returning("fed, fed IS NULL AS a, date(fed) > '2025' AS b") ==
        R"({"a":0,"b":1,"fed":"2025-01-02"})");
  CHECK(returning("CASE WHEN end < 10.5 THEN 1 END = 1 AS a") == R"({"a":1})");
  CHECK(returning("(SELECT sum(kilos) FROM log WHERE log.pen = t.pen) AS a") == R"({"a":2.0})");
}

}  // namespace
}  // namespace flowsim::sql
