#include <algorithm>

#include "sim/plan/stages.hpp"
#include "support/catalog.hpp"

namespace flowsim::plan {
namespace {

constexpr std::string_view kEveryPart = R"({
"collections": {
  "a": {"key": ["/id"], "schema": {"type": "object", "properties": {"id": {"type": "string"}}},
    "projections": {"p": {"location": "/id", "partition": true}, "q": "/id"},
    "journals": {"fragments": {"length": 64}}},
  "b": {"key": ["/id"], "readSchema": {"$ref": "flow://write-schema"},
    "writeSchema": {"type": "object", "properties": {"id": {"type": "string"}}},
    "derive": {"using": {"sqlite": {"migrations": ["CREATE TABLE t (x);"]}},
      "shuffleKeyTypes": ["string"], "shards": {"flags": {"f": "v"}},
      "transforms": [
        {"name": "t", "shuffle": {"key": ["/id"]}, "lambda": "SELECT $id FROM t;",
         "source": {"name": "a", "partitions": {"include": {"p": ["x"]}}}},
        {"name": "u", "source": "z", "shuffle": "any", "lambda": "SELECT 1;", "readDelay": "1h"}]}}},
"captures": {"c": {"endpoint": {"local": {"command": ["x"], "config": {}}},
  "bindings": [{"resource": {}, "target": "a"}]}},
"materializations": {"m": {"endpoint": {"connector": {"image": "i", "config": {}}},
  "bindings": [{"resource": {}, "source": "b", "fields": {"recommended": 1}}]}},
"tests": {"x": {"steps": [
  {"ingest": {"collection": "a", "documents": [{"id": "1"}]}}, {"advance": "1h"},
  {"seedState": {"collection": "b", "key": ["k"], "sql": "SELECT 1;"}},
  {"verifyState": {"collection": "b", "query": "SELECT 1;", "rows": []}},
  {"verify": {"collection": {"name": "b"}, "documents": [{"id": "1"}]}}]}}})";

void list_nodes(const yaml::Node& node, std::vector<const yaml::Node*>& nodes) {
  nodes.push_back(&node);
  for (const yaml::Node* item : node.items) list_nodes(*item, nodes);
  for (const yaml::Entry& entry : node.entries) {
    nodes.push_back(entry.key);
    list_nodes(*entry.value, nodes);
  }
}

TEST_CASE("whatever replaces any one node, every fault has a place") {
  const std::string sound{kEveryPart};
  CHECK(test::MemoryCatalog{sound}.plan().tests.size() == 1);
  const auto tree =
      test::must(yaml::Tree::parse(SourceFile::make("f", sound), yaml::MergeKeys::Apply));
  std::vector<const yaml::Node*> nodes;
  list_nodes(tree.root(), nodes);
  for (const yaml::Node* node : nodes) {
    for (const char* value : {"null", "7", "\"\"", "\"other\"", "[]", "[null]", "{}"}) {
      const auto text = std::string{sound}.replace(node->begin, node->end - node->begin, value);
      INFO(text);
      const test::MemoryCatalog catalog{text};
      for (const Diagnostic& fault : catalog.compiled().diagnostics.all()) {
        CHECK_MESSAGE(fault.where, fault.message);
      }
    }
  }
}

TEST_CASE("a misspelt key is one error") {
  for (const std::string key :
       {"collections", "key", "schema", "projections", "partition", "derive", "using", "sqlite",
        "migrations", "transforms", "name", "source", "shuffle", "lambda", "endpoint", "steps",
        "ingest", "documents"}) {
    INFO(key);
    std::string text{kEveryPart};
    text.insert(text.find('"' + key + '"') + 1, "x");
    const test::MemoryCatalog catalog{text};
    REQUIRE(catalog.compiled().diagnostics.error_count() == 1);
    CHECK(catalog.compiled().diagnostics.all().front().hint == "did you mean `" + key + "`?");
  }
}

TEST_CASE("suggestions stop once a catalog has used up its budget of comparisons") {
  std::vector<std::string> names(5000, "far");
  names.back() = "shop/orders";
  Compiled compiled;
  for (int search = 0; search < 50; ++search) {
    CHECK(nearest_collection(compiled, "shop/odrers", names).value_or("none") == "shop/orders");
  }
  CHECK_FALSE(nearest_collection(compiled, "shop/odrers", names).has_value());
}

}  // namespace
}  // namespace flowsim::plan
