#include "data/sql/versions.hpp"

#include "data/sql/global.hpp"
#include "support.hpp"

namespace flowsim::sql {
namespace {

/// The oldest minor version that accepts the statement.
int needs(const std::string& sql) {
  int minor = 40;
  while (!check_features(statement_of(sql), 3'000'000 + minor * 1000)) ++minor;
  return minor;
}

TEST_CASE("each newer feature names its version") {
  CHECK(needs("SELECT unixepoch('SubSec')") == 42);
  CHECK(needs("SELECT date($d, '+0001-02-03'), timediff($a, $b)") == 43);
  CHECK(needs("SELECT strftime('%F', $d)") == 44);
  CHECK(needs("SELECT group_concat(a ORDER BY b) FROM t") == 44);
  CHECK(needs("SELECT JSONB($a)") == 45);
  CHECK(needs("SELECT 1_000") == 46);
  CHECK(needs("SELECT $tags ->> -1") == 47);
  CHECK(needs("SELECT $tags ->> (-1)") == 47);
  CHECK(needs("SELECT $by_year ->> '2024'") == 46);
  CHECK(needs("SELECT $hosts -> 'a.b'") == 46);
  CHECK(needs("SELECT $hosts -> '$.a.b' -> '[0]' ->> 'c'") == 40);
  CHECK(needs("SELECT RAISE(ABORT, 'no ' || new.a)") == 47);
  CHECK(needs("SELECT format('%d%%, %,.2f', 1, 2)") == 42);
  CHECK(needs("SELECT format('%,d%%,f', 1)") == 40);
  CHECK(needs("SELECT iif($a, 1)") == 48);
  CHECK(test::fault_of(check_features(statement_of("SELECT time(1, 'subsec')"), 3'040'001)) ==
        "q.sql:1:16: sqlite-too-old");
}

TEST_CASE("what only looks like a newer feature is accepted") {
  CHECK(needs("SELECT 'subsec', strftime('%%F', $d), printf('%e', 1) -- timediff(a, b)") == 40);
  CHECK(needs("SELECT sum(a) OVER (ORDER BY b), max((SELECT 1 ORDER BY 1)) FROM t") == 40);
  CHECK(needs("SELECT date($visit ->> 'floor')") == 40);
  CHECK(needs("CREATE TABLE timediff (a)") == 40);
  CHECK(needs("INSERT INTO timediff (a) VALUES (1)") == 40);
}

TEST_CASE("a computed format or modifier works or is refused, and is never a silent NULL") {
  const Session first{
      "CREATE TABLE t (f, m); INSERT INTO t VALUES ('%F', 'subsec');"
      "CREATE VIEW v AS SELECT strftime(f, 'now') AS d FROM t"};
  const auto since = [](int version, const std::string& answer) {
    return library_version_number() >= version ? answer : "q.sql:1:1: sqlite-too-old";
  };
  CHECK(first.rows("SELECT time('now', m) AS t FROM t") ==
        since(3'042'000, R"({"t":"00:00:00.000"})"));
  CHECK(first.rows("SELECT d FROM v") == since(3'044'000, R"({"d":"1970-01-01"})"));
  const std::string image = test::must(first.database->save());
  Session second{"", {.image = image}};
  CHECK(second.rows("SELECT d FROM v") == since(3'044'000, R"({"d":"1970-01-01"})"));

  second.now += std::chrono::hours{5};
  CHECK(second.value("strftime('%' || 'H', 'now')") == R"("05")");
  CHECK(second.value("unixepoch(60, lower('UNIXEPOCH'))") == "60");
  CHECK(second.value("date('now', lower('nonsense'))") == "null");
}

TEST_CASE("supplied functions answer as SQLite's own do") {
  const Session session{"CREATE TABLE t (s); INSERT INTO t VALUES ('a'), (NULL), ('b'), ('c')"};
  CHECK(session.value("concat('a', NULL, 1, 2.5)") == R"("a12.5")");
  CHECK(session.value("concat(NULL)") == R"("")");
  CHECK(session.value("concat_ws('-', NULL, 'a', NULL, 2)") == R"("a-2")");
  CHECK(session.value("concat_ws(NULL, 'a')") == "null");
  CHECK(session.value("hex(unhex('0a-Ff', '-'))") == R"("0AFF")");
  CHECK(session.value("coalesce(unhex('0'), unhex('0-a', '-'), unhex('zz'), unhex(NULL))") ==
        "null");
  CHECK(session.value("typeof(unhex(''))") == R"("blob")");
  CHECK(session.value("octet_length('é') || octet_length(123)") == R"("23")");
  CHECK(session.value("(SELECT string_agg(s, '+') FROM t)") == R"("a+b+c")");
  CHECK(session.value("(SELECT string_agg(s, '+') FROM t WHERE 0)") == "null");
  CHECK(session.rows("SELECT string_agg(s, '+') OVER (ORDER BY rowid ROWS 1 PRECEDING) w FROM t") ==
        R"({"w":"a"}{"w":"a"}{"w":"b"}{"w":"b+c"})");
}

}  // namespace
}  // namespace flowsim::sql
