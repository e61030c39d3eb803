#include "catalog/spec/load.hpp"

#include "support/check.hpp"

namespace flowsim::spec {
namespace {

TEST_CASE("each file loads once, and what only a side file reaches is marked") {
  const test::MemoryFiles files{
      {"flow.yaml", "{import: [sub/b.yaml, ./sub/b.yaml], tests: {a: []}}"},
      {"flow.sim.yaml", "{import: [sub/b.yaml, d.yaml], tests: {c: []}}"},
      {"sub/b.yaml", "{import: [../flow.yaml], tests: {b: []}}"},
      {"d.yaml", "tests: {d: []}"}};
  Diagnostics faults;
  const Catalog catalog = load(files, "flow.yaml", faults);
  CHECK(faults.empty());
  std::string loaded;
  for (const Test& one : catalog.tests) loaded += one.name.value + (one.in_side_file ? "* " : " ");
  CHECK(loaded == "a b c* d* ");
}

TEST_CASE("a string without white space names a file beside the one that holds it") {
  const test::MemoryFiles files{{"sub/flow.yaml", R"(
collections:
  c:
    key: [/id]
    derive:
      using: {sqlite: {migrations: [m.sql, my m.sql, m.yaml, gone.sql]}}
      transforms: [{name: t, source: s, readDelay: 1999ms}]
)"},
                                {"sub/m.sql", "as text"},
                                {"sub/m.yaml", "'as YAML'"}};
  Diagnostics faults;
  const Catalog catalog = load(files, "sub/flow.yaml", faults);
  const Derive derive = catalog.collections.at(0).derive.value_or(Derive{});
  CHECK(std::get<UsingSqlite>(derive.code).migrations.at(0).text() == "as text");
  CHECK(std::get<UsingSqlite>(derive.code).migrations.at(1).text() == "my m.sql");
  CHECK(std::get<UsingSqlite>(derive.code).migrations.at(2).text() == "as YAML");
  CHECK(catalog.missing_sql.at(0).path == "sub/gone.sql");
  CHECK(derive.using_broken);
  CHECK(derive.transforms.at(0).read_delay.count() == Duration{std::chrono::seconds{1}}.count());
}

TEST_CASE("a catalog is incomplete when collections may have been missed") {
  for (const char* text : {"import: [gone.yaml]", "import: b.yaml", "collections: []", "", "[",
                           "import: [https://example.com/flow.yaml]"}) {
    INFO(std::string{text});
    const test::MemoryFiles files{{"flow.yaml", text}};
    Diagnostics faults;
    CHECK(load(files, "flow.yaml", faults).incomplete);
    CHECK(faults.error_count() == 1);
  }
}

TEST_CASE("a side file's name replaces the last extension") {
  CHECK(side_file_path("a/b.flow.yaml") == "a/b.flow.sim.yaml");
  CHECK(side_file_path("a.d/catalog") == "a.d/catalog.sim.yaml");
}

}  // namespace
}  // namespace flowsim::spec
