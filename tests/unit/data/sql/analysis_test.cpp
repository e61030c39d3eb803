#include "data/sql/analysis/aggregates.hpp"
#include "data/sql/analysis/bytecode.hpp"
#include "data/sql/analysis/inert.hpp"
#include "data/sql/analysis/result_rows.hpp"
#include "support.hpp"

namespace flowsim::sql {
namespace {

TEST_CASE("a statement is inert only if its WHERE is false whatever it is given") {
  const Session session;
  for (const std::string sql :
       {"SELECT 1 WHERE false;", "DELETE FROM t WHERE $n > 1 AND (1 = 2)",
        "SELECT 1 WHERE NULL OR 0", "SELECT 1 WHERE 0 UNION SELECT 2 WHERE 0 ORDER BY 1"}) {
    CHECK_MESSAGE(is_inert(sql, *session.database), sql);
  }
  for (const std::string sql :
       {"SELECT 1", "SELECT 1 WHERE $n", "SELECT 1 WHERE 0 OR $n",
        "SELECT 1 WHERE 0 UNION SELECT 2", "SELECT 1 WHERE $n BETWEEN -1 AND 0",
        "SELECT (SELECT 1 WHERE 0)", "SELECT 1 WHERE CASE WHEN $n AND 0 THEN 0 ELSE 1 END"}) {
    CHECK_MESSAGE(!is_inert(sql, *session.database), sql);
  }
}

TEST_CASE("a statement always gives a row only where its text proves it") {
  const Session session{"CREATE TABLE t (n);"};
  for (const std::string sql :
       {"SELECT 1", "SELECT max(n) FROM t WHERE n > 1", "SELECT 1 + COUNT(*) FROM t",
        "WITH one AS (SELECT 1) SELECT 2 FROM one LEFT JOIN t ON n = 1",
        "SELECT n FROM t UNION VALUES (1)"}) {
    CHECK_MESSAGE(always_gives_row(tokenize(sql)), sql);
    CHECK_MESSAGE(session.rows(sql).starts_with('{'), sql);
  }
  for (const std::string sql :
       {"SELECT n FROM t", "SELECT max(n, 1) FROM t", "SELECT sum(n) OVER () FROM t",
        "SELECT count(*) FROM t GROUP BY n", "SELECT 1 LIMIT 0", "SELECT 1 EXCEPT SELECT 1"}) {
    CHECK_MESSAGE(!always_gives_row(tokenize(sql)), sql);
    CHECK_MESSAGE(session.rows(sql).empty(), sql);
  }
}

TEST_CASE("only the keyword ORDER orders rows") {
  CHECK(orders_its_rows("SELECT n FROM t order by n"));
  CHECK_FALSE(orders_its_rows("SELECT rank() OVER (ORDER BY n) FROM (SELECT n FROM t ORDER BY n)"));
  CHECK_FALSE(orders_its_rows("SELECT 'ORDER BY', \"order\" FROM t -- ORDER BY n"));
}

TEST_CASE("every aggregate of the linked SQLite is known as one") {
  const Session session;
  // An aggregate that can also be a window function is listed as one, beside those that are only
  // that.
  auto functions = test::must(session.database->prepare_own(
      "SELECT name, narg FROM pragma_function_list WHERE builtin AND type <> 's' AND narg = 1 "
      "AND name NOT IN ('ntile', 'lag', 'lead', 'first_value', 'last_value', 'median')"));
  int count = 0;
  while (test::must(functions.step())) {
    CHECK_MESSAGE(is_aggregate_function(functions.text_at(0), 1), functions.text_at(0));
    ++count;
  }
  CHECK(count >= 7);
  CHECK_FALSE(is_aggregate_function("max", 2));
  CHECK_FALSE(is_aggregate_function("abs", 1));
}

TEST_CASE("bytecode shows scans, and sees through a view") {
  const Session session{
      "CREATE TABLE t (id INTEGER PRIMARY KEY, n); CREATE VIEW v AS SELECT abs(n) AS a FROM t;"};
  const auto code = [&](std::string_view sql) {
    return test::must(explain(*session.database, sql));
  };
  CHECK(code("SELECT n FROM t WHERE id = 1").tables_scanned().empty());
  CHECK(code("SELECT id FROM t WHERE n = 1").tables_scanned().count("t") == 1);
  CHECK(code("SELECT id FROM t LIMIT 1").tables_scanned().empty());
  CHECK(code("SELECT a FROM v").tables_read().contains("t"));
  CHECK(code("SELECT a FROM v").functions_called().contains("abs"));
}

}  // namespace
}  // namespace flowsim::sql
