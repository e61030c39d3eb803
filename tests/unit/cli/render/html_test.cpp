#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "cli/render/html/report.hpp"
#include "data/doc/json_parser.hpp"
#include "support/check.hpp"

namespace flowsim::cli {
namespace {

/// Ten tests that pass, and then two that fail. Each has 150 events.
testing::SuiteResult run_echoes() {
  std::string yaml = R"(collections:
  cave/calls:
    key: [/id]
    schema: &call {type: object, required: [id], properties: {id: {type: integer}}}
  cave/echoes:
    key: [/id]
    schema: *call
    derive:
      using: {sqlite: {}}
      transforms: [{name: echo, source: cave/calls, shuffle: {key: [/id]}, lambda: "SELECT $id;"}]
tests:
)";
  std::string calls = fmt::format("&calls [{{id: 0, cry: '{}'}}", std::string(3000, '<'));
  for (int id = 1; id < 50; ++id) calls += fmt::format(", {{id: {}}}", id);
  for (int test = 10; test < 22; ++test) {
    yaml +=
        fmt::format("  cave/tests/{}:\n    - ingest: {{collection: cave/calls, documents: {}}}\n",
                    test, test == 10 ? calls + "]" : "*calls");
    if (test >= 20) yaml += "    - verify: {collection: cave/echoes, documents: []}\n";
  }
  testing::SuiteListener nobody;
  return testing::run_suite(test::MemoryFiles{{"flow.yaml", yaml}},
                            {.catalogs = {"flow.yaml"}, .run = {.records = true}}, nobody);
}

doc::Document data_of(std::string_view page) {
  page.remove_prefix(page.find("id=\"data\">"));
  page.remove_prefix(page.find('>') + 1);
  return test::must(doc::parse_json(page.substr(0, page.find("</script>"))));
}

void check_links(doc::Value run) {
  const doc::Value reads = run.find("reads");
  for (const doc::Value read : reads.items()) {
    CHECK(read.find("document").as_unsigned() < run.find("documents").size());
  }
  for (const doc::Value document : run.find("documents").items()) {
    const doc::Value causes = document.find("causes");
    if (causes) CHECK(reads.item(causes.item(0).find("read").as_unsigned()).find("outcome"));
  }
}

/// A letter for each test: its run is whole, cut, or not there.
std::string runs_in(doc::Value data) {
  std::string letters;
  for (const doc::Value test : data.find("tests").items()) {
    const doc::Value run = test.find("run");
    if (run) check_links(run);
    letters += "-cw"[(run ? 1 : 0) + (run && !run.find("cut") ? 1 : 0)];
  }
  return letters;
}

TEST_CASE("a page that is too large gives up passes before failures, and says so") {
  const testing::SuiteResult suite = run_echoes();
  REQUIRE(suite.count(testing::Verdict::Failed) == 2);
  std::size_t limit = kMostPageBytes;
  std::vector<std::string> stages;
  for (std::size_t tests = 12; tests == 12;) {
    const std::string page = render_html(suite, limit);
    REQUIRE(page.size() < limit);
    limit = page.size();
    const doc::Document data = data_of(page);
    const std::string runs = runs_in(data.root());
    if (stages.empty() || stages.back() != runs) stages.push_back(runs);
    CHECK(data.root().find("tests").item(0).find("name").as_string() == "cave/tests/20");
    CHECK(data.root().find("summary").as_string() == "10 passed, 2 failed");
    CHECK(data.root().find("omitted").as_string().empty() == !contains(runs, "-"));
    tests = runs.size();
  }
  CHECK(join(stages, " ") ==
        "wwwwwwwwwwww wwcccccccccc ww---------- cc---------- ------------ ---------");
}

}  // namespace
}  // namespace flowsim::cli
