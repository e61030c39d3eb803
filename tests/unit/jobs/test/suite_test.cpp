#include "jobs/test/suite.hpp"

#include "data/doc/json_parser.hpp"
#include "jobs/test/shrink.hpp"
#include "support/catalog.hpp"

namespace flowsim::testing {
namespace {

/// Numbers each loan of a book. Its shuffle is wrong, which shows only on several shards.
constexpr const char* kLibrary = R"(collections:
  lib/loans:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
  lib/busy:
    key: [/id]
    schema: {type: object, required: [id], properties: {id: {type: integer}}}
    derive:
      using: {sqlite: {migrations: ["CREATE TABLE seen (id INTEGER);"]}}
      transforms:
        - name: count
          source: lib/loans
          shuffle: any
          lambda: |
            INSERT INTO seen VALUES ($id);
            SELECT $id AS id WHERE (SELECT count(*) FROM seen) > 1;
tests:
  lib/tests/first:
    - ingest: {collection: lib/loans, documents: [{id: 1}]}
    - verify: {collection: lib/busy, documents: []}
  lib/tests/second:
    - ingest: {collection: lib/loans, documents: [{id: 1}, {id: 2}]}
    - verify: {collection: lib/busy, documents: [{id: 2}]}
  lib/tests/wrong:
    - verify: {collection: lib/busy, documents: [{id: 9}]}
)";

struct NameListener final : SuiteListener {
  void on_test(const TestResult& result) override { names += result.name + " "; }
  std::string names;
};

SuiteResult run_library(SuiteOptions options, NameListener&& listener = {}) {
  options.catalogs.emplace_back("flow.yaml");
  return run_suite(test::MemoryFiles{{"flow.yaml", kLibrary}}, options, listener);
}

TEST_CASE("a suite reports its tests in order, on any number of threads") {
  NameListener listener;
  const SuiteResult suite = run_suite(test::MemoryFiles{{"flow.yaml", kLibrary}},
                                      {.catalogs = {"flow.yaml"}, .jobs = 3}, listener);
  CHECK(listener.names == "lib/tests/first lib/tests/second lib/tests/wrong ");
  CHECK(suite.count(Verdict::Passed) == 2);
  CHECK_FALSE(suite.passed());
  CHECK(suite.tests.at(2).where.file_and_line() == "flow.yaml:25");
}

TEST_CASE("a suite that tests too little does not pass") {
  CHECK(run_library({.patterns = {"first"}}).passed());
  const SuiteResult none = run_library({.patterns = {"third"}});
  CHECK_FALSE(none.passed());
  CHECK(none.too_little_tested.value_or(Diagnostic{}).code == "no-tests");

  const SuiteResult half = run_library({.patterns = {"first"}, .min_coverage = 51});
  CHECK(half.too_little_tested.value_or(Diagnostic{}).code == "low-coverage");
  CHECK(half.coverage.value_or(CoverageReport{}).missed.at(0).line() == 16);
  CHECK(run_library({.patterns = {"first", "second"}, .min_coverage = 100}).passed());
}

TEST_CASE("a catalog that does not load fails the suite, and the others still run") {
  const SuiteResult suite = run_library({.catalogs = {"absent.yaml"}, .patterns = {"first"}});
  CHECK(suite.errors.size() == 1);
  CHECK(suite.count(Verdict::Passed) == 1);
  CHECK_FALSE(suite.passed());
}

TEST_CASE("the seed that chaos reports fails again by itself") {
  const TestResult found = run_library({.patterns = {"second"}, .chaos = 20}).tests.at(0);
  REQUIRE(found.verdict == Verdict::Failed);
  CHECK(found.remarks.at(0).starts_with("fails with 2 shards"));
  const std::uint64_t seed = found.replay.value_or(ChaosReplay{}).chaos_seed;
  CHECK(run_library({.patterns = {"second"}, .chaos_seed = seed}).tests.at(0).remarks ==
        found.remarks);
}

TEST_CASE("a test can be made up, run and shrunk with no YAML behind it") {
  const test::MemoryCatalog catalog{kLibrary};
  std::vector<plan::Step> steps;
  for (int id = 0; id < 6; ++id) {
    const doc::Document loan = test::must(doc::parse_json("{\"id\":" + std::to_string(id) + "}"));
    steps.push_back({plan::Ingest{catalog.collection("lib/loans"), {loan}}});
    steps.push_back({plan::Advance{std::chrono::hours{1}}});
  }
  steps.push_back({plan::Verify{catalog.collection("lib/busy")}});
  const auto fails = [&](const std::vector<plan::Step>& candidate) {
    const TestResult result = run_test(catalog.plan(), {.name = "made up", .steps = candidate}, {});
    return result.cause && result.cause->code == "mismatch";
  };
  REQUIRE(fails(steps));
  // It takes two loans to publish anything, and the `verify` to notice.
  CHECK(shrink(steps, 100, fails).size() == 3);
}

}  // namespace
}  // namespace flowsim::testing
