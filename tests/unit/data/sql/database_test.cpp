#include "base/bytes.hpp"
#include "base/open_file.hpp"
#include "support.hpp"

namespace flowsim::sql {
namespace {

using namespace std::chrono_literals;

TEST_CASE("now is the simulated clock, and local time is UTC") {
  Session session{"CREATE TABLE t (at DEFAULT CURRENT_TIMESTAMP)"};
  CHECK(session.value("datetime('now')") == R"("1970-01-01 00:00:00")");
  session.now += 36h + 250999us;
  CHECK(session.value("strftime('%d %H:%M:%f', 'now', 'localtime')") == R"("02 12:00:00.250")");
  CHECK(session.run("INSERT INTO t DEFAULT VALUES") == "no fault");
  CHECK(session.rows("SELECT * FROM t") == R"({"at":"1970-01-02 12:00:00"})");
}

TEST_CASE("randomness follows the seed") {
  const auto draw = [](std::uint64_t seed) {
    return Session{"", {.random = Random{seed}}}.value("random() || hex(randomblob(4))");
  };
  CHECK(draw(1) == draw(1));
  CHECK(draw(1) != draw(2));
  CHECK(Session{}.value("random() = random()") == "0");
  CHECK(Session{}.value("length(randomblob(-3))") == "1");
}

TEST_CASE("the sandbox refuses files, extensions and the transaction") {
  const Session session{"CREATE TABLE t (n)"};
  for (const std::string sql :
       {"ATTACH 'other.db' AS o", "VACUUM", "vacuum INTO 'copy.db'", "BEGIN", "COMMIT", "END",
        "ROLLBACK", "SELECT load_extension('x')", "PRAGMA Writable_Schema = ON",
        "PRAGMA hard_heap_limit = 1", "PRAGMA temp_store_directory = '.'"}) {
    CAPTURE(sql);
    CHECK(session.run("SELECT 1;\n" + sql) == "q.sql:2:1: sql-refused");
  }
  CHECK(session.run("SELECT nope") == "q.sql:1:8: sql-error");
  CHECK(session.run("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF") == "no fault");
  CHECK(session.rows("SELECT * FROM pragma_foreign_keys") == R"({"foreign_keys":1})");
  CHECK(session.run("SAVEPOINT s; INSERT INTO t VALUES (1); ROLLBACK TO s; RELEASE s") ==
        "no fault");
  CHECK(session.rows("SELECT * FROM t").empty());
  CHECK(session.rows("DELETE FROM t RETURNING n") == "q.sql:1:1: sql-refused");
}

TEST_CASE("steps add up over a piece of work, and start again with the next") {
  const Session session{"", {.max_steps = 3000}};
  const std::string count =
      "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 100)"
      " SELECT max(n) FROM c;\n";
  for (int i = 0; i < 5; ++i) CHECK(session.run(count) == "no fault");
  CHECK(session.run(count + count + count).ends_with("step-limit"));
}

TEST_CASE("a deferred foreign key must hold at the end") {
  const Session session{
      "CREATE TABLE p (id PRIMARY KEY); CREATE TABLE now (p REFERENCES p);"
      "CREATE TABLE later (p REFERENCES p DEFERRABLE INITIALLY DEFERRED)"};
  CHECK(session.run("INSERT INTO now VALUES (1); SELECT 1") == "q.sql:1:1: sql-error");
  CHECK(session.run("INSERT INTO later VALUES (1); INSERT INTO p VALUES (1)") == "no fault");
  CHECK(session.run("INSERT INTO later VALUES (2);\nSELECT 1") == "q.sql:2:1: sql-error");
}

TEST_CASE("a saved database reopens with its rows, its clock and its sandbox") {
  const Session first{"CREATE TABLE t (n UNIQUE); INSERT INTO t VALUES (1)"};
  const std::string image = test::must(first.database->save());
  CHECK(image.starts_with("SQLite format 3"));
  CHECK(first.run("INSERT INTO t VALUES (5)") == "no fault");
  const Session second{"INSERT INTO t VALUES (date('now'))", {.image = image}};
  CHECK(second.rows("SELECT n FROM t") == R"({"n":1}{"n":"1970-01-01"})");
  CHECK(second.run("COMMIT") == "q.sql:1:1: sql-refused");
  CHECK(test::fault_of(Database::open({.image = "these bytes are no database"})) == "bad-state");
}

TEST_CASE("a database saves to a file what it would to memory, and reopens from it") {
  // Several times SQLite's cache, so that pages are written before the copy ends.
  const Session first{
      "CREATE TABLE t (b); WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c "
      "WHERE n < 60) INSERT INTO t SELECT zeroblob(100000) FROM c"};
  std::optional<OpenFile> file = OpenFile::temporary();
  if (!file) {
    FAIL("there is no folder for temporary files");
    return;
  }
  test::must(first.database->save_to(*file));
  CHECK(test::must(file->sha256()) == sha256(test::must(first.database->save())));
  const Session second{"", {.image_file = &*file}};
  CHECK(second.rows("SELECT sum(length(b)) AS n FROM t") == R"({"n":6000000})");

  test::must(file->resize(100'000));
  CHECK(test::fault_of(Database::open({.image_file = &*file})) == "bad-state");
}

TEST_CASE("the union of shards keeps types, collations and views, and drops constraints") {
  const std::string tables =
      "CREATE TABLE t (k TEXT COLLATE NOCASE PRIMARY KEY, n INTEGER, twice AS (n * 2));"
      "CREATE VIEW total AS SELECT sum(twice) AS s FROM t; CREATE TABLE flow_migrations (x);";
  const Session left{tables + "INSERT INTO t VALUES ('a', 1)"};
  const Session right{tables + "INSERT INTO t VALUES ('A', 2), ('b', 4)"};
  Session all;
  all.database = test::must(unite({left.database.get(), right.database.get()}, {}));
  CHECK(all.rows("SELECT n FROM t WHERE k = 'a'") == R"({"n":1}{"n":2})");
  CHECK(all.rows("SELECT k FROM t WHERE n = '4'") == R"({"k":"b"})");
  CHECK(all.rows("SELECT * FROM total") == R"({"s":14})");
  CHECK(test::must(user_tables(*left.database)) == std::vector<std::string>{"t"});
}

}  // namespace
}  // namespace flowsim::sql
