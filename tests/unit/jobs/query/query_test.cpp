#include "jobs/query/query.hpp"

#include <doctest/doctest.h>

#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "jobs/query/plan.hpp"
#include "support/check.hpp"

namespace flowsim::query {
namespace {

using test::must;

/// Writes down every call, a line each.
struct RecordingSink final : Sink {
  void report(const Diagnostics& diagnostics) override {
    for (const Diagnostic& diagnostic : diagnostics.all())
      log += test::place_and_code(diagnostic) + "\n";
  }
  void begin_result(const std::vector<std::string>& columns) override {
    log += "begin " + join(columns, ",") + "\n";
  }
  Status add_row(doc::Value row) override {
    if (refuses_rows) return error("write-failed", {}, "the reader has gone");
    log += doc::to_json(row) + "\n";
    return {};
  }
  Status end_result() override {
    log += "end\n";
    return {};
  }
  Status add_view_row(const std::string& target, const std::optional<std::vector<std::string>>&,
                      doc::Value row) override {
    log += target + " " + doc::to_json(row.find("km")) + "\n";
    return {};
  }

  std::string log;
  bool refuses_rows = false;
};

Options over_rides(std::string sql) {
  Options options{.sql = std::move(sql)};
  options.input.files = {{FLOWSIM_ROOT "/tests/golden/query/rides.jsonl", "city/rides"}};
  return options;
}

QueryPlan planned(const std::string& sql) {
  return must(
      plan_script(must(stream::parse_script(MappedText{SourceFile::make("q.sql", sql)})), {}));
}

const test::MemoryFiles kNoFiles{};

TEST_CASE("results come one at a time, in the order of the script") {
  RecordingSink sink;
  const Report report = must(run(
      kNoFiles, over_rides("SELECT km FROM rides LIMIT 2; SELECT dock FROM rides LIMIT 1"), sink));
  CHECK(report.is_valid);
  CHECK_FALSE(report.is_streamable);
  CHECK(sink.log == "begin km\n{\"km\":2}\n{\"km\":5}\nend\nbegin dock\n{\"dock\":\"a\"}\nend\n");
}

TEST_CASE("a script of views gives rows as they come, or each target whole") {
  Options options = over_rides(
      "CREATE MATERIALIZED VIEW first AS SELECT km FROM rides WHERE at = '2025-03-03T08:00:05Z'");
  RecordingSink interleaved;
  must(run(kNoFiles, options, interleaved));
  CHECK(interleaved.log == "first 2\n");

  options.interleaves_views = false;
  RecordingSink whole;
  must(run(kNoFiles, options, whole));
  CHECK(whole.log.starts_with("begin km\n"));
  CHECK(whole.log.ends_with("\"km\":2}\nend\n"));
}

TEST_CASE("a bad call is found before the input is opened") {
  Options options{.sql = "SELECT *, no_such(km) FROM rides"};
  options.input.files = {{"no-such-file.jsonl", "rides"}};
  RecordingSink sink;
  CHECK_FALSE(must(run(kNoFiles, options, sink)).is_valid);
  CHECK(sink.log == "<query>:1:11: sql-error\n");
}

TEST_CASE("a prediction returns its faults, but not those that the input may mend") {
  RecordingSink sink;
  const test::MemoryFiles files{{"w.yaml", "sort: [{field: miles}]"}};
  const Report faulty =
      must(run(files, {.sql = "SELECT km FROM rides", .windows = "w.yaml", .predict = true}, sink));
  CHECK_FALSE(faulty.is_valid);
  REQUIRE(faulty.diagnostics.all().size() == 1);
  CHECK(faulty.diagnostics.all().front().code == "unknown-column");
  CHECK(
      must(run(files, {.sql = "SELECT * FROM rides ORDER BY 3", .predict = true}, sink)).is_valid);
  CHECK(sink.log.empty());
}

TEST_CASE("a sink's failure ends the query") {
  RecordingSink sink;
  sink.refuses_rows = true;
  CHECK(test::fault_of(run(kNoFiles, over_rides("SELECT km FROM rides"), sink)) == "write-failed");
  CHECK(sink.log == "begin km\n");
}

TEST_CASE("the planner streams windows, and leaves joins for the end") {
  const QueryPlan query = planned(
      "SELECT count() FROM tumble(rides, at, 1m) GROUP BY window_start;"
      "SELECT * FROM rides JOIN docks USING (dock)");
  REQUIRE(query.selects.size() == 2);
  CHECK(query.selects[0].streamed.has_value());
  REQUIRE(query.selects[1].at_end.has_value());
  CHECK(query.selects[1].at_end->tables.size() == 2);
  CHECK(query.plan.derivations.size() == 1);
}

TEST_CASE("a view that waits comes after those that feed it, however they are written") {
  const QueryPlan query = planned(
      "CREATE MATERIALIZED VIEW most AS SELECT max(n) AS n FROM counts;"
      "CREATE MATERIALIZED VIEW counts AS SELECT count() AS n FROM rides GROUP BY dock");
  REQUIRE(query.steps_at_end.size() == 2);
  CHECK(std::get<ViewAtEnd>(query.steps_at_end[0]).query.tables.contains("rides"));
  CHECK(std::get<ViewAtEnd>(query.steps_at_end[1]).query.tables.contains("counts"));
  CHECK(static_cast<bool>(query.inputs.streams.at("rides").needs_input));
  CHECK_FALSE(static_cast<bool>(query.inputs.streams.at("counts").needs_input));
}

TEST_CASE("a script's collections do not hide the catalog's from a search by name") {
  plan::Plan catalog;
  catalog.collections.push_back(collection::only_named("zoo/visits"));
  const auto file = SourceFile::make("q.sql", "SELECT * FROM apes, bats, cats");
  const QueryPlan query = must(plan_script(must(stream::parse_script(MappedText{file})), catalog));
  CHECK(query.plan.find_collection("zoo/visits") == plan::CollectionId{0});
  CHECK_FALSE(query.plan.find_collection("bats").has_value());
}

TEST_CASE("input reaches a stream by its last segment, under one whole name only") {
  const QueryPlan query = planned("SELECT * FROM rides");
  const sim::Router router = query.inputs.router(false);
  const plan::CollectionId rides = query.inputs.streams.at("rides").collection;
  CHECK(must(sim::find_route(router, "city/rides")).collection == rides);
  CHECK(must(sim::find_route(router, "rides")).collection == rides);
  CHECK(test::fault_of(sim::find_route(router, "park/rides")) == "unknown-stream");
  CHECK_FALSE(must(sim::find_route(router, "city/docks")).is_read);
}

}  // namespace
}  // namespace flowsim::query
