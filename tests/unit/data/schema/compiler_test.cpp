#include <fmt/core.h>

#include "data/schema/bundle.hpp"
#include "unit/data/schema/support.hpp"

namespace flowsim::schema {
namespace {

std::string compile_faults(const std::string& text) {
  Workbench bench;
  CHECK_FALSE(bench.try_compile(text));
  return bench.faults();
}

std::string compile_hint(const std::string& text) {
  Workbench bench;
  REQUIRE_FALSE(bench.try_compile(text));
  return bench.diagnostics.all().front().hint;
}

TEST_CASE("every fault of a schema is reported where it is written") {
  CHECK(compile_faults("tpye: object\n"
                       "properties:\n"
                       "  a: {format: int32}\n"
                       "  b: {type: [string, null]}\n"
                       "  c: {pattern: '(?=x)'}\n"
                       "  d: {$ref: '#/$defs/none'}\n"
                       "  e: string\n") ==
        "flow.yaml:1:1: unknown-keyword; flow.yaml:3:15: unknown-format; "
        "flow.yaml:4:22: bad-schema; flow.yaml:5:16: bad-pattern; "
        "flow.yaml:6:13: unresolved-ref; flow.yaml:7:6: bad-schema");
}

TEST_CASE("a keyword's value has to have its type") {
  for (const char* text : {"exclusiveMinimum: true",
                           "minLength: -1",
                           "maxItems: 1.5",
                           "required: id",
                           "required: [1]",
                           "enum: a",
                           "multipleOf: 0",
                           "properties: []",
                           "allOf: {}",
                           "title: 3",
                           "secret: yes",
                           "order: 3000000000",
                           "examples: 1",
                           "$ref: 1",
                           "$id: '#/a'",
                           "x-str-minimum: 5",
                           "{prefixItems: [], items: []}",
                           "reduce: sum",
                           "reduce: {strategy: sum, key: ['/a']}",
                           "reduce: {strategy: merge, key: [a]}",
                           "reduce: {strategy: merge, delete: 1}",
                           "redact: {strategy: block, salt: x}",
                           "dependentRequired: {a: b}"}) {
    CAPTURE(std::string{text});
    CHECK(compile_faults(text).ends_with("bad-schema"));
  }
}

TEST_CASE("a near miss gets a suggestion") {
  CHECK(compile_hint("requried: []") == "did you mean `required`?");
  CHECK(compile_hint("format: date_time") == "did you mean `date-time`?");
  CHECK(compile_hint("type: strng") == "did you mean `string`?");
  CHECK(compile_hint("reduce: {strategy: maximise}") == "did you mean `maximize`?");
  CHECK(compile_hint("{$ref: '#/$defs/lien', $defs: {line: {}}}") == "did you mean `$defs/line`?");
}

TEST_CASE("Flow's own keywords and older spellings compile") {
  const Schema schema = schema_of(R"(
    $schema: http://json-schema.org/draft-07/schema#
    definitions: {pair: {items: [{type: string, nullable: true}], additionalItems: {type: fractional}}}
    $ref: "#/definitions/pair"
    x-note: {anything: [1]}
    airbyte_secret: true
    order: 2)");
  CHECK(accepts(schema, "[null, 0.5]"));
  CHECK_FALSE(accepts(schema, "[a, 1.0]"));
  CHECK(accepts(schema_of("{items: {type: string}, additionalItems: false}"), "[a, b]"));
  CHECK_FALSE(accepts(schema_of("additionalItems: false"), "[a]"));
}

void add_parts(Workbench& bench) {
  bench.files.add("parts/all.yaml", R"(
    $defs:
      light: {$ref: crate.yaml, properties: {kg: {maximum: 9}}}
      heavy: {$anchor: Heavy, $ref: crate.yaml, properties: {kg: {minimum: 100}}})");
  bench.files.add("parts/crate.yaml", R"(
    type: object
    reduce: {strategy: merge}
    required: [kg]
    properties:
      kg: {$ref: "../../unit s.json", reduce: {strategy: sum}}
      inner: {$ref: "#"}
      banned: {$ref: never.json}
      $ref: {const: {$ref: untouched.yaml}})");
  bench.files.add("../unit s.json", R"({"$id": "https://example.com/unit", "type": "integer"})");
  bench.files.add("parts/never.json", "false");
}

TEST_CASE("a reference resolves against the file that holds it") {
  Workbench bench;
  add_parts(bench);
  const Schema light = bench.compile("parts/all.yaml#/$defs/light");
  const Schema heavy = bench.compile("$ref: parts/all.yaml#Heavy");
  CHECK(accepts(light, "kg: 9"));
  CHECK(verdict(heavy, "kg: 9") == "/kg is 9, but must be at least 100");
  const Status status = Validator{light}.validate(value_of("kg: x").root());
  CHECK(status.error().details == std::vector<std::string>{"schema: ../unit s.json:1"});
}

TEST_CASE("a shared file is compiled once") {
  Workbench bench;
  add_parts(bench);
  const Schema named = bench.compile("parts/crate.yaml");
  const Schema referring = bench.compile("$ref: ./parts/../parts/crate.yaml");
  CHECK(&referring.target_of(*referring.root().logic->ref) == &named.root());
  CHECK(&bench.compile("parts/crate.yaml").shape() == &named.shape());
}

TEST_CASE("a reference that leads nowhere is an error") {
  CHECK(compile_faults("gone.yaml").ends_with("missing-file"));
  CHECK(compile_faults("'#/a'").ends_with("unresolved-ref"));
  CHECK(compile_faults("''") == "flow.yaml:1:1: unresolved-ref");
  CHECK(compile_faults("$ref: https://example.com/a.json") == "flow.yaml:1:7: remote-url");
  CHECK(compile_faults("$ref: flow://write-schema") == "flow.yaml:1:7: unresolved-ref");
  CHECK(compile_faults("$ref: flow://inferred-schema") == "flow.yaml:1:7: unresolved-ref");
  CHECK(compile_faults("{$ref: '#/const', const: {}}") == "flow.yaml:1:8: unresolved-ref");
}

TEST_CASE("an $id is unique within a collection, and only there") {
  CHECK(
      compile_faults("$defs: {a: {$id: 'x:a'}, b: {$id: 'x:a'}}").ends_with("duplicate-schema-id"));
  CHECK(
      compile_faults("$defs: {a: {$anchor: A}, b: {$anchor: A}}").ends_with("duplicate-schema-id"));

  Workbench bench;
  bench.files.add("shared.yaml", "$ref: https://example.com/kind");
  const auto with_kind = [&](std::string_view type) {
    return bench.compile(fmt::format(
        "{{$ref: shared.yaml, $defs: {{k: {{$id: 'https://example.com/kind', type: {}}}}}}}",
        type));
  };
  const Schema strings = with_kind("string");
  const Schema integers = with_kind("integer");
  CHECK(strings.shape().types == Types::kString);
  CHECK(integers.shape().types == Types::kInteger);
  CHECK(accepts(strings, "a"));
  CHECK_FALSE(accepts(integers, "a"));
}

TEST_CASE("a schema that flowctl bundled reads no file") {
  Workbench bench;
  const Schema schema = bench.compile(R"(
    $id: file:///gone/flow.yaml?ptr=/collections/depot~1crates/schema
    $ref: crate.yaml#/definitions/crate
    $defs:
      __flowInline1: {$id: "file:///gone/crate.yaml", definitions: {crate: {required: [kg]}}})");
  CHECK(verdict(schema, "{}") == "the document lacks the required property `kg`");
  CHECK(bench.library.paths() == std::vector<std::string>{"flow.yaml"});
}

TEST_CASE("a read schema sees the real write schema, not its inlined copy") {
  Workbench bench;
  const Schema write = bench.compile("{type: object, required: [id]}");
  const Schema read = bench.compile(R"(
    allOf: [{$ref: "flow://write-schema"}, {$ref: "flow://inferred-schema"}]
    $defs:
      "flow://write-schema": {$id: "flow://write-schema", required: [stale], misspelt: 1}
      "flow://inferred-schema":
        $id: "flow://inferred-schema"
        required: [_meta]
        properties: {_meta: {properties: {inferredSchemaIsNotAvailable: {const: true}}}})",
                                    &write);
  CHECK(accepts(read, "id: 1"));
  CHECK_FALSE(accepts(read, "stale: 1"));
  CHECK(read.is_open());
  CHECK_FALSE(write.references_inferred());
}

TEST_CASE("the write schema is relaxed only beside a real inferred schema") {
  Workbench bench;
  bench.files.add("write.yaml", R"(
    type: object
    required: [id]
    additionalProperties: false
    reduce: {strategy: merge}
    properties: {id: {type: string}, n: {minimum: 0, not: {type: boolean}}})");
  const Schema write = bench.compile("write.yaml");
  const std::string both =
      "allOf: [{$ref: 'flow://relaxed-write-schema'}, {$ref: 'flow://inferred-schema'}]\n";
  CHECK_FALSE(accepts(bench.compile(both, &write), "id: 1"));

  const Schema read =
      bench.compile(both + "$defs: {i: {$id: 'flow://inferred-schema', required: [n]}}", &write);
  CHECK(read.references_inferred());
  CHECK_FALSE(read.is_open());
  CHECK(read.shape().reduce != nullptr);
  CHECK(accepts(read, "{id: 1, n: 1, extra: 1}"));
  CHECK_FALSE(accepts(read, "{id: a}"));
  CHECK_FALSE(accepts(read, "{n: -1}"));
  CHECK_FALSE(accepts(read, "{n: true}"));
}

std::string outline(const Schema& schema) {
  std::string text;
  for (const KnownLocation& known : known_locations(schema.shape())) {
    text += fmt::format("{} {} {}\n", known.pointer.text(), known.shape->types.describe(),
                        static_cast<int>(known.exists));
  }
  for (const char* value : {"kg: 5", "kg: 500", "kg: x", "{kg: 5, inner: {}}", "{kg: 5, banned: 1}",
                            "{kg: 5, $ref: {$ref: untouched.yaml}}"}) {
    text += verdict(schema, value) + "\n";
  }
  return text + combined(schema, Combiner::Mode::Full, "[{kg: 2}, {kg: 3}]");
}

TEST_CASE("a bundle behaves as its files do, without them") {
  for (const char* source :
       {"parts/crate.yaml", "parts/never.json", "parts/all.yaml#Heavy",
        "parts/all.yaml#/$defs/light",
        "{$ref: '#/$defs/__flowInline1', $defs: {__flowInline1: {$ref: parts/crate.yaml}}}",
        "{$id: parts/mine, $ref: crate.yaml}"}) {
    CAPTURE(std::string{source});
    Workbench bench;
    add_parts(bench);
    const Schema original = bench.compile(source);
    const std::string json = doc::to_json(bundle(original).root());
    CHECK_FALSE(contains(json, absolute_path("parts")));
    CHECK(outline(schema_of(json)) == outline(original));
  }
}

TEST_CASE("bundling leaves an inline schema and its flow:// references alone") {
  Workbench bench;
  const Schema write = bench.compile("type: object");
  const Schema read = bench.compile("{$ref: 'flow://write-schema', x-note: 1}", &write);
  CHECK(doc::to_json(bundle(read).root()) == R"({"$ref":"flow://write-schema","x-note":1})");
}

}  // namespace
}  // namespace flowsim::schema
