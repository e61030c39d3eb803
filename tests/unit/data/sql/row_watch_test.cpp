#include "data/sql/row_watch.hpp"

#include <fmt/core.h>

#include "data/sql/versions.hpp"
#include "support.hpp"

namespace flowsim::sql {
namespace {

/// What `sql` changes in the tables that `setup` makes, a row to a line.
std::string changes_of(const std::string& setup, const std::string& sql) {
  const Session session{setup};
  RowWatch watch{*session.database};
  watch.capture(0);
  REQUIRE(session.run(sql) == "no fault");
  const RowChanges changes = test::must(watch.take());
  const auto side = [](const doc::Document& row) { return row ? doc::to_json(row.root()) : "-"; };
  std::string text;
  for (const RowChange& row : changes.rows) {
    text += fmt::format("{} {} {}\n", row.table, side(row.before), side(row.after));
  }
  return changes.unlisted == 0 ? text : text + fmt::format("{} more", changes.unlisted);
}

TEST_CASE("a watch sees the rows that REPLACE, a trigger and a bare DELETE remove") {
  const std::string setup = R"(
      CREATE TABLE pegs (n INTEGER PRIMARY KEY, coat TEXT UNIQUE);
      CREATE TABLE lost (coat TEXT PRIMARY KEY, kilos REAL) WITHOUT ROWID;
      CREATE TRIGGER fall AFTER UPDATE ON pegs BEGIN INSERT INTO lost VALUES (old.coat, 2.5); END;
      INSERT INTO pegs VALUES (1, 'red');)";
  CHECK(changes_of(setup, "REPLACE INTO pegs VALUES (2, 'red')") ==
        R"(pegs {"coat":"red","n":1} -
pegs - {"coat":"red","n":2}
)");
  CHECK(changes_of(setup, "UPDATE pegs SET coat = x'ff'; DELETE FROM lost") ==
        R"(pegs {"coat":"red","n":1} {"coat":"/w==","n":1}
lost - {"coat":"red","kilos":2.5}
lost {"coat":"red","kilos":2.5} -
)");
}

TEST_CASE("generated and added columns are shown rightly, or on an older library not at all") {
  const std::string updated = R"(t {"a":10,"k":7,"next":11} {"a":20,"k":7,"next":21})"
                              "\n";
  for (const std::string storage : {"", "WITHOUT ROWID"}) {
    CAPTURE(storage);
    const auto update = [&](const std::string& first_columns) {
      return changes_of(
          fmt::format("CREATE TABLE t ({}, k INTEGER PRIMARY KEY, next AS (a + 1) STORED) {};"
                      "INSERT INTO t VALUES (10, 7)",
                      first_columns, storage),
          "UPDATE t SET a = 20");
    };
    CHECK(update("a") == updated);
    CHECK(update("a, twice AS (a * 2)") == (is_older_than_flows() ? "1 more" : updated));
  }
  const std::string before = is_older_than_flows() ? R"({"a":1})" : R"({"a":1,"b":5})";
  CHECK(changes_of("CREATE TABLE t (a); INSERT INTO t VALUES (1); ALTER TABLE t ADD b DEFAULT 5",
                   "UPDATE t SET a = 2") == "t " + before + " {\"a\":2,\"b\":5}\n");
}

TEST_CASE("a watch counts the rows past its limit, and leaves out those behind a virtual table") {
  CHECK(changes_of("CREATE TABLE t (n)",
                   "WITH c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 57) "
                   "INSERT INTO t SELECT n FROM c")
            .ends_with("t - {\"n\":50}\n7 more"));
  CHECK(changes_of("CREATE VIRTUAL TABLE notes USING fts5(body)", "INSERT INTO notes VALUES ('hi')")
            .empty());
}

}  // namespace
}  // namespace flowsim::sql
