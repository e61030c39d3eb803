#include "jobs/workload/store.hpp"

#include <sqlite3.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "data/doc/json_parser.hpp"
#include "support/check.hpp"

namespace flowsim::workload {
namespace {

using test::must;

RunRecord run_over(std::string_view start, std::string_view end) {
  const auto at = [](std::string_view time) {
    return parse_instant("2025-05-01T" + std::string{time}).value();
  };
  return {
      .workload = "w", .definition = "d", .window = Window{at(start), at(end)}, .parameters = "{}"};
}

Publication rows_of(std::vector<std::string> columns, std::initializer_list<const char*> rows,
                    PublishMode mode = PublishMode::ReplaceWindow,
                    std::vector<std::string> key = {}) {
  Publication publication{"t", mode, std::move(key), std::move(columns)};
  for (const char* row : rows) publication.rows.push_back(must(doc::parse_json(row)));
  return publication;
}

/// A new store, in a folder that goes when the test ends.
class ScratchStore {
 public:
  ScratchStore() = default;
  ScratchStore(const ScratchStore&) = delete;
  ScratchStore& operator=(const ScratchStore&) = delete;
  ~ScratchStore() { std::filesystem::remove_all(folder_); }

  RunStore& store() { return store_; }
  std::string path() const { return folder_ + "/store.db"; }

  /// A whole run, which gives "ok" or the code of its fault.
  std::string publish(const RunRecord& run, const std::vector<Publication>& publications = {}) {
    must(store_.begin());
    const Status published = store_.publish(run, publications);
    must(published ? store_.succeed(run) : store_.fail(run));
    if (published) return "ok";
    CHECK_FALSE(published.error().hint.empty());
    return published.error().code;
  }

  /// What another client sees: values joined by `|`, and each row ended by `;`.
  std::string query(const std::string& sql) const {
    sqlite3* client = nullptr;
    sqlite3_open(path().c_str(), &client);
    std::string rows;
    const auto append = [](void* out, int count, char** values, char**) {
      for (int index = 0; index < count; ++index) {
        static_cast<std::string*>(out)
            ->append(values[index] ? values[index] : "NULL")
            .append(index + 1 < count ? "|" : ";");
      }
      return 0;
    };
    if (sqlite3_exec(client, sql.c_str(), append, &rows, nullptr) != SQLITE_OK)
      rows = sqlite3_errmsg(client);
    sqlite3_close(client);
    return rows;
  }

 private:
  static std::string make_folder() {
    std::string name = std::filesystem::temp_directory_path() / "flowsim-store-XXXXXX";
    REQUIRE(mkdtemp(name.data()) != nullptr);
    return name;
  }

  std::string folder_ = make_folder();
  RunStore store_ = must(RunStore::open(path(), RunStore::Access::Write));
};

TEST_CASE_FIXTURE(ScratchStore, "values keep their types, and a table gains columns") {
  publish(run_over("01:00", "02:00"),
          {rows_of({"v"}, {R"({"v":"007"})", R"({"v":2.0})", R"({"v":true})", R"({"v":[1]})",
                           R"({"v":""})", "{}"})});
  CHECK(query("SELECT quote(v) FROM t") == "'007';2.0;1;'[1]';'';NULL;");
  publish({.workload = "w"}, {rows_of({"V", "a\"b"}, {R"({"V":1,"a\"b":2})"})});
  CHECK(query("SELECT * FROM t WHERE rowid IN (1, 7)") ==
        "007|w|2025-05-01T01:00:00.000Z|2025-05-01T02:00:00.000Z|NULL;1|w|NULL|NULL|2;");
}

TEST_CASE_FIXTURE(ScratchStore, "a window's rows are replaced once for all of a run's tasks") {
  RunRecord other = run_over("01:00", "02:00");
  other.workload = "other";
  publish(other, {rows_of({"n"}, {R"({"n":1})"})});
  publish(run_over("02:00", "03:00"), {rows_of({"n"}, {R"({"n":2})"})});
  for (const RunRecord& run : {run_over("01:00", "02:00"), RunRecord{.workload = "w"}}) {
    publish(run, {rows_of({"n"}, {R"({"n":3})"})});
    publish(run, {rows_of({"n"}, {R"({"n":4})"}), rows_of({"n"}, {R"({"n":5})"})});
    CHECK(query("SELECT n FROM t ORDER BY n") == "1;2;4;5;");
    publish(run, {rows_of({"n"}, {})});
    CHECK(query("SELECT n FROM t ORDER BY n") == "1;2;");
  }
}

TEST_CASE_FIXTURE(ScratchStore, "a window may touch another, but not overlap it") {
  const auto attempt = [&](std::string_view start, std::string_view end) {
    return publish(run_over(start, end), {rows_of({"n"}, {"{}"})});
  };
  CHECK(attempt("02:00", "04:00") == "ok");
  CHECK(attempt("01:00", "03:00") == "overlapping-window");
  CHECK(attempt("01:00", "05:00") == "overlapping-window");
  CHECK(attempt("02:00", "03:00") == "overlapping-window");
  CHECK(attempt("03:00", "04:00") == "overlapping-window");
  CHECK(attempt("01:00", "02:00:00.000001") == "overlapping-window");
  CHECK(attempt("01:00", "02:00") == "ok");
  CHECK(attempt("04:00", "05:00:00.000001") == "ok");
  CHECK(attempt("05:00", "06:00") == "overlapping-window");
  CHECK(attempt("05:00:00.000001", "06:00") == "ok");
}

TEST_CASE_FIXTURE(ScratchStore, "a merge replaces by key, and null keys are equal") {
  const auto merged = [](std::initializer_list<const char*> rows) {
    return rows_of({"k", "n"}, rows, PublishMode::Merge, {"K"});
  };
  publish(run_over("01:00", "02:00"),
          {merged({R"({"k":null,"n":1})", R"({"k":1,"n":2})", R"({"k":"1","n":3})"})});
  publish(run_over("02:00", "03:00"), {merged({R"({"k":null,"n":4})", R"({"k":1,"n":5})"})});
  CHECK(query("SELECT n FROM t ORDER BY n") == "3;4;5;");
}

TEST_CASE_FIXTURE(ScratchStore, "a publication that fails undoes those before it") {
  const RunRecord run = run_over("01:00", "02:00");
  publish(run, {rows_of({"n"}, {R"({"n":1})"})});
  const auto after_good = [&](const Publication& bad) {
    return publish(run, {rows_of({"n", "extra"}, {R"({"n":2})"}), bad});
  };
  CHECK(after_good(rows_of({"_Window_End"}, {})) == "bad-column-name");
  CHECK(after_good(rows_of({"n", "N"}, {})) == "bad-column-name");
  CHECK(after_good(rows_of({"n"}, {}, PublishMode::Merge, {"extra"})) == "bad-merge-key");
  CHECK(after_good(rows_of({"n"}, {R"({"n":18446744073709551615})"})) == "integer-too-large");
  CHECK(after_good({.table = "_FLOWSIM_runs"}) == "bad-table-name");
  CHECK(after_good({.table = "SQLite_master"}) == "bad-table-name");
  CHECK(query("SELECT * FROM t") == "1|w|2025-05-01T01:00:00.000Z|2025-05-01T02:00:00.000Z;");
  CHECK(query("SELECT status, count(*) FROM _flowsim_runs GROUP BY 1") == "failed|6;succeeded|1;");
}

TEST_CASE_FIXTURE(ScratchStore, "a run is recorded as failed after SQLite ends its transaction") {
  query("CREATE TABLE t (n NOT NULL ON CONFLICT ROLLBACK)");
  CHECK(publish(run_over("01:00", "02:00"), {rows_of({"n"}, {R"({"n":1})", "{}"})}) ==
        "store-failed");
  CHECK(query("SELECT count(*) FROM t; SELECT status FROM _flowsim_runs") == "0;failed;");
}

TEST_CASE_FIXTURE(ScratchStore, "a success stands until something else is published over it") {
  const RunRecord whole = run_over("01:00", "02:00");
  RunRecord part = whole;
  part.tasks = R"(["a"])";
  RunRecord edited = part;
  edited.definition = "e";
  publish(part);
  CHECK_FALSE(must(store().has_succeeded(whole)));
  publish(whole);
  publish(part);
  publish(edited, {Publication{}});
  CHECK(must(store().has_succeeded(whole)));
  CHECK_FALSE(must(store().has_succeeded(run_over("01:00", "03:00"))));
  publish(edited);
  CHECK_FALSE(must(store().has_succeeded(whole)));
}

TEST_CASE_FIXTURE(ScratchStore, "a reader neither creates nor changes a store") {
  CHECK(test::fault_of(RunStore::open(path() + "2", RunStore::Access::Read)) == "missing-file");
  CHECK_FALSE(std::filesystem::exists(path() + "2"));
  CHECK(test::fault_of(must(RunStore::open(path(), RunStore::Access::Read)).fail({})) ==
        "store-failed");
  CHECK(must(store().runs()).empty());
}

}  // namespace
}  // namespace flowsim::workload
