#include <fmt/core.h>

#include <array>

#include "data/schema/checks.hpp"
#include "unit/data/schema/support.hpp"

namespace flowsim::schema {
namespace {

std::string shape_at(const Schema& schema, std::string_view pointer) {
  constexpr std::array kWords{"must", "may", "unknown", "cannot"};
  const auto [shape, exists] = locate(schema.shape(), pointer_of(pointer));
  return fmt::format("{}: {}", kWords.at(static_cast<std::size_t>(exists)),
                     shape->types.describe());
}

std::string listed_locations(const Schema& schema) {
  std::string text;
  for (const KnownLocation& known : known_locations(schema.shape()))
    text += known.pointer.text() + ";";
  return text;
}

TEST_CASE("a location must, may or cannot exist") {
  const Schema schema = schema_of(R"(
    type: object
    required: [pair, maybe, bare]
    patternProperties: {"^n_": {type: number}}
    properties:
      pair: {type: array, minItems: 1, maxItems: 3, prefixItems: [{const: 1.0}, {enum: [a, null]}]}
      maybe: {type: [object, "null"], required: [x], additionalProperties: {type: boolean}}
      n_whole: {type: [integer, string]}
      never: {allOf: [{const: a}, {const: b}]})");
  CHECK(shape_at(schema, "/pair/0") == "must: integer");
  CHECK(shape_at(schema, "/pair/1") == "may: string or null");
  CHECK(shape_at(schema, "/pair/2") == "may: any type");
  CHECK(shape_at(schema, "/pair/3") == "cannot: any type");
  CHECK(shape_at(schema, "/pair/x") == "cannot: any type");
  CHECK(shape_at(schema, "/maybe/x") == "may: boolean");
  CHECK(shape_at(schema, "/bare") == "must: any type");
  CHECK(shape_at(schema, "/n_whole") == "may: integer");
  CHECK(shape_at(schema, "/n_other") == "may: number");
  CHECK(shape_at(schema, "/never") == "cannot: no type");
  CHECK(shape_at(schema, "/other/deep") == "unknown: any type");
  CHECK(listed_locations(schema) ==
        ";/bare;/maybe;/n_whole;/never;/pair;/maybe/x;/pair/0;/pair/1;");
}

TEST_CASE("a union keeps what every object branch describes") {
  const Schema schema = schema_of(R"(
    type: object
    oneOf:
      - {required: [a, b], properties: {a: {type: string}, b: {type: string}, c: {}}}
      - {required: [a], properties: {a: {type: integer}, b: {type: string}}}
      - {type: "null"}
    if: true
    then: {properties: {d: {}}})");
  CHECK(shape_at(schema, "/a") == "must: integer or string");
  CHECK(shape_at(schema, "/b") == "may: string");
  CHECK(listed_locations(schema) == ";/a;/b;");
}

TEST_CASE("the first annotation wins an intersection, and a union needs all") {
  const Schema schema = schema_of(R"(
    $defs: {base: {default: 1, format: uint32, type: string, reduce: {strategy: sum}}}
    properties:
      local: {$ref: "#/$defs/base", default: 2, reduce: {strategy: lastWriteWins}}
      some: {anyOf: [{reduce: {strategy: sum}}, {}]}
      mixed: {anyOf: [{reduce: {strategy: lastWriteWins}}, {reduce: {strategy: sum}}]}
      bytes: {anyOf: [{type: string, contentEncoding: base64}, {type: "null"}]})");
  const auto at = [&](std::string_view text) {
    return locate(schema.shape(), pointer_of(text)).shape;
  };
  CHECK(doc::to_json(at("/local")->default_value.root()) == "2");
  CHECK(at("/local")->where.line() == 2);
  CHECK(at("/local")->string_binding() == Shape::Binding::Integer);
  CHECK(at("/bytes")->string_binding() == Shape::Binding::Base64);
  CHECK_FALSE(at("/local")->reduces_other_than_last_write_wins());
  CHECK_FALSE(at("/some")->reduces_other_than_last_write_wins());
  CHECK(at("/mixed")->reduces_other_than_last_write_wins());
}

TEST_CASE("a recursive reference is followed once") {
  CHECK(listed_locations(schema_of("properties: {next: {$ref: '#'}}")) == ";/next;/next/next;");
}

std::string check_faults(const std::string& text) {
  Workbench bench;
  check_schema(bench.compile(text), bench.diagnostics);
  return bench.faults();
}

/// The codes for a property `v` of a merged root.
std::string faults_of_property(const std::string& schema, const std::string& more = "") {
  const std::string faults = check_faults(
      "type: object\nreduce: {strategy: merge}\nproperties:\n  v: " + schema + "\n" + more);
  CHECK((faults.empty() || faults.starts_with("flow.yaml:4:")));
  return faults.substr(faults.rfind(' ') + 1);
}

TEST_CASE("the root is exactly an object") {
  CHECK(check_faults("type: object").empty());
  CHECK(check_faults("properties: {}") == "flow.yaml:1:1: schema-not-object");
  CHECK(check_faults("type: [object, 'null']") == "flow.yaml:1:1: schema-not-object");
}

TEST_CASE("each check points at the subschema at fault") {
  const std::vector<std::array<const char*, 2>> cases{
      {"false", ""},
      {"{type: integer, default: six}", "bad-default"},
      {"{type: integer, default: 6}", ""},
      {"{properties: {n: {reduce: {strategy: append}}}}", "reduce-without-parent"},
      {"{items: {reduce: {strategy: append}}}", "reduce-without-parent"},
      {"{type: [integer, 'null'], reduce: {strategy: sum}}", "reduce-type"},
      {"{type: string, reduce: {strategy: sum}}", "reduce-type"},
      {"{type: [number, string], format: number, reduce: {strategy: sum}}", ""},
      {"{reduce: {strategy: merge}}", "reduce-type"},
      {"{type: [array, object], reduce: {strategy: merge}}", ""},
      {"{type: array, reduce: {strategy: set}}", "reduce-type"},
      {"{type: object, reduce: {strategy: set}, properties: {add: {}, drop: {}}}", "reduce-type"},
      {"{type: boolean, reduce: {strategy: append}}", ""},
      {"{redact: {strategy: block}}", ""},
      {"{type: integer, redact: {strategy: sha256}}", "bad-redact"},
  };
  for (const auto& test : cases) {
    CAPTURE(std::string{test[0]});
    CHECK(faults_of_property(test[0]) == test[1]);
  }
  CHECK(faults_of_property("false", "required: [v]") == "impossible-location");
  CHECK(faults_of_property("{redact: {strategy: block}}", "required: [v]") == "bad-redact");
}

TEST_CASE("what Flow manages cannot be redacted") {
  CHECK(check_faults("type: object\nproperties: {_meta: {redact: {strategy: block}}}") ==
        "flow.yaml:2:22: bad-redact");
  CHECK(check_faults("type: object\n$defs:\n  c:\n    $id: flow://connector-schema\n"
                     "    redact: {strategy: block}") == "flow.yaml:5:5: bad-redact");
}

TEST_CASE("a read schema redacts only what the write schema does") {
  Workbench bench;
  const Schema write =
      bench.compile("{type: object, properties: {a: {redact: {strategy: block}}}}");
  const Schema read = bench.compile(
      "allOf: [{$ref: 'flow://write-schema'}, {$ref: 'flow://inferred-schema'}]\n"
      "required: [a, c]\n"
      "properties: {b: {redact: {strategy: block}}, c: false}",
      &write);
  check_schema(read, bench.diagnostics);
  CHECK(bench.faults().empty());
  check_schema_pair(write, read, bench.diagnostics);
  CHECK(bench.faults() == "flow2.yaml:3:18: bad-redact");
}

/// Definitions d0 to d`count`, each but the last written as `step` with NEXT for its successor.
std::string chain_of(int count, std::string_view step) {
  std::string text = "$ref: '#/$defs/d0'\n$defs:\n";
  for (int i = 0; i < count; ++i) {
    const std::string next = fmt::format("{{$ref: '#/$defs/d{}'}}", i + 1);
    text += fmt::format("  d{}: {}\n", i, replace_all(step, "NEXT", next));
  }
  return text + fmt::format("  d{}: {{type: object}}\n", count);
}

TEST_CASE("512 subschemas may be stacked, and no more") {
  CHECK(accepts(schema_of(chain_of(510, "NEXT")), "{}"));
  CHECK(contains(verdict(schema_of(chain_of(511, "NEXT")), "{}"), "more than 512"));
  CHECK(contains(verdict(schema_of(chain_of(5000, "NEXT")), "{}"), "more than 512"));
  CHECK(contains(verdict(schema_of("not: {$ref: '#'}"), "1"), "more than 512"));
  CHECK(contains(verdict(schema_of("anyOf: [{$ref: '#'}, {$ref: '#'}, true]"), "1"), "than 512"));
}

TEST_CASE("references that fan out take bounded time") {
  CHECK(contains(verdict(schema_of(chain_of(60, "{allOf: [NEXT, NEXT]}")), "{}"), "multiply"));

  Workbench bench;
  const Schema tree = bench.compile(chain_of(60, "{type: object, properties: {a: NEXT, b: NEXT}}"));
  check_schema(tree, bench.diagnostics);
  CHECK(bench.faults().empty());
  CHECK(known_locations(tree.shape()).size() < 51'000);
  CHECK(shape_at(tree, "/b/b/b/b/b/b/b/b/b/b/b/b/b/b/b/b/b/b/b/b/b/a") == "may: object");
}

TEST_CASE("definitions that all refer to each other take bounded time") {
  std::string properties;
  for (int i = 0; i < 20; ++i) properties += fmt::format("p{0}: {{$ref: '#/$defs/d{0}'}}, ", i);
  const Schema schema = schema_of(chain_of(20, "{type: object, properties: {" + properties + "}}"));
  CHECK(shape_at(schema, "/p19") == "may: object");
  CHECK(verdict(schema, "p3: {p3: {p9: 1}}") == "/p3/p3/p9 is 1, but must be an object");
}

}  // namespace
}  // namespace flowsim::schema
