#include "data/sql/versions.hpp"
#include "support.hpp"

namespace flowsim::sql {
namespace {

TEST_CASE("DELETE and UPDATE take no LIMIT of their own") {
  const Session session{"CREATE TABLE t (a PRIMARY KEY)"};
  CHECK(session.run("DELETE FROM t LIMIT 1") == "q.sql:1:15: sql-error");
  CHECK(session.run("WITH c AS (SELECT 1) UPDATE t SET a = 1 ORDER BY a LIMIT 1") ==
        "q.sql:1:41: sql-error");
  CHECK(session.run("DELETE FROM t WHERE a IN (SELECT a FROM t ORDER BY a LIMIT 1)") == "no fault");
  CHECK(session.run("INSERT INTO t SELECT 1 WHERE 1 LIMIT 1 ON CONFLICT DO UPDATE SET a = 2") ==
        "no fault");
}

TEST_CASE("functions and tables of other builds are errors, also behind a view") {
  const Session session{"CREATE TABLE median (median); CREATE VIEW v AS SELECT median(1) AS m"};
  CHECK(session.rows("SELECT median FROM median").empty());
  for (const std::string sql : {"SELECT m FROM v", "SELECT \"Percentile\"(1, 50) OVER ()",
                                "SELECT geopoly_area('[]')", "SELECT 'a' REGEXP 'a'"}) {
    CAPTURE(sql);
    const auto prepared = session.database->prepare(statement_of(sql));
    REQUIRE(!prepared);
    CHECK(prepared.error().message.starts_with("Flow's build of SQLite lacks"));
  }
  CHECK(session.run("SELECT * FROM sqlite_stmt").ends_with("sql-error"));
  CHECK(session.run("CREATE VIRTUAL TABLE g USING geopoly(a)").ends_with("sql-error"));
}

TEST_CASE("LIKE and GLOB match a BLOB's text") {
  const Session session{
      "CREATE TABLE t (a); CREATE INDEX i ON t (a); INSERT INTO t VALUES (x'4125')"};
  CHECK(session.rows("SELECT count(*) AS n FROM t WHERE a GLOB 'A*'") == R"({"n":1})");
  CHECK(session.rows(
            "SELECT a LIKE 'a!%' ESCAPE '!' AS x, 'ab' LIKE a AS y, a LIKE NULL AS z FROM t") ==
        R"({"x":1,"y":1,"z":null})");
  CHECK(session.value("'a' LIKE 'a' ESCAPE 'xy'") == "q.sql:1:1: sql-error");
  REQUIRE(session.run("PRAGMA case_sensitive_like = ON") == "no fault");
  CHECK(session.rows("SELECT a LIKE 'a%' AS x, a LIKE 'A%' AS y FROM t") == R"({"x":0,"y":1})");
}

TEST_CASE("only a table has a rowid") {
  const Session session{
      "CREATE TABLE t (a); INSERT INTO t VALUES (5); CREATE VIEW v AS SELECT a FROM t;"
      "CREATE VIEW w AS SELECT rowid FROM t; CREATE TABLE o (oid TEXT UNIQUE)"};
  for (const std::string sql :
       {"SELECT rowid FROM v", "SELECT s._ROWID_ FROM (SELECT a FROM t) AS s",
        "SELECT t.rowid FROM t JOIN v ON v.oid = 1",
        "SELECT 1 FROM (SELECT a FROM t) ORDER BY rowid",
        "CREATE VIEW x AS SELECT rowid FROM v; SELECT * FROM x"}) {
    CAPTURE(sql);
    CHECK(session.run(sql).ends_with("sql-error"));
  }
  for (const std::string sql :
       {"SELECT rowid FROM w", "SELECT rowid FROM (SELECT rowid, a FROM t)",
        "SELECT a AS rowid FROM v ORDER BY rowid", "SELECT a rowid FROM v",
        "SELECT oid FROM (SELECT oid FROM o)", "SELECT rowid FROM json_each('[1]')",
        "SELECT 1 WHERE EXISTS (SELECT oid FROM (SELECT oid FROM o))",
        "DELETE FROM t WHERE rowid IN (SELECT main.t.rowid FROM t) RETURNING rowid",
        R"(INSERT INTO o (rowid, oid) VALUES (1, 1)
           ON CONFLICT (oid) DO UPDATE SET oid = excluded.rowid)",
        "UPDATE t SET rowid = rowid + 1"}) {
    CAPTURE(sql);
    CHECK(session.run(sql) == "no fault");
  }
}

TEST_CASE("double quotes make no string in a state query, though they may in a view") {
  const Session session{"CREATE TABLE t (n); CREATE VIEW v AS SELECT \"yes\" AS answer"};
  CHECK(session.rows("SELECT \"n\" FROM \"t\" WHERE \"nn\" = 1") == "q.sql:1:27: sql-error");
  CHECK(session.rows("SELECT \"answer\" FROM v") == R"({"answer":"yes"})");
}

TEST_CASE("what only an older library cannot take is not the author's fault") {
  const Session session;
  std::string wide = "max(0";
  std::string deep = "1";
  for (int i = 1; i <= 200; ++i) {
    wide += ", " + std::to_string(i);
    deep.insert(0, "abs(").append(")");
  }
  const auto gives = [&](const std::string& expression, const std::string& answer) {
    const std::string found = session.value(expression);
    return found == answer || (is_older_than_flows() && found.ends_with("sqlite-too-old"));
  };
  CHECK(gives(wide + ")", "200"));
  CHECK(gives(deep, "1"));
  CHECK(gives("\"json_pretty\"(1)", R"("1")"));
}

}  // namespace
}  // namespace flowsim::sql
