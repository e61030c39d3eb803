#include "base/bytes.hpp"
#include "unit/data/schema/support.hpp"

namespace flowsim::schema {
namespace {

/// Reduces successive values of a property with this schema. Gives its values in the output, with
/// `-` where it is absent, or a failure's message.
std::string reduce_values(const std::string& schema, const std::string& values,
                          Combiner::Mode mode) {
  // Nothing reduces into a partial combiner's first document.
  std::string documents = mode == Combiner::Mode::Partial ? "[{}, " : "[";
  const doc::Document list = value_of(values);
  for (const doc::Value value : list.root().items()) {
    const std::string json = doc::to_json(value);
    documents += json == "\"absent\"" ? "{}, " : "{v: " + json + "}, ";
  }
  std::string out =
      combined(schema_of("{reduce: {strategy: merge}, properties: {v: " + schema + "}}"), mode,
               documents + "]");
  if (!out.starts_with('{')) return out;
  std::vector<std::string_view> parts = split(out, ' ');
  if (mode == Combiner::Mode::Partial) parts.erase(parts.begin());
  for (std::string_view& part : parts) part = part == "{}" ? "-" : part.substr(5, part.size() - 6);
  return replace_all(join(parts, " "), "\"", "'");
}

std::string fully(const std::string& schema, const std::string& values) {
  return reduce_values(schema, values, Combiner::Mode::Full);
}

std::string partially(const std::string& schema, const std::string& values) {
  return reduce_values(schema, values, Combiner::Mode::Partial);
}

std::string by(const std::string& strategy, const std::string& more = "") {
  return "{reduce: {strategy: " + strategy + "}, " + more + "}";
}

TEST_CASE("append and firstWriteWins keep an earlier null") {
  CHECK(fully(by("append"), "[absent, [3], [1, 3]]") == "[3,1,3]");
  CHECK(fully(by("append"), "[null, [3]]") == "null");
  CHECK(fully(by("append"), "[[3], null]") == "cannot reduce /v by `append`: it takes arrays");
  CHECK(fully(by("firstWriteWins"), "[absent, x, y]") == "'x'");
  CHECK(fully(by("firstWriteWins"), "[null, 4]") == "null");
}

TEST_CASE("only a full reduction deletes") {
  const std::string nulls = "{if: {type: 'null'}, then: " + by("lastWriteWins, delete: true") + "}";
  CHECK(fully(nulls, "[8, null]") == "-");
  CHECK(fully(nulls, "[absent, null]") == "-");
  CHECK(fully(nulls, "[null]") == "null");
  CHECK(partially(nulls, "[8, null]") == "null");
  CHECK(fully(by("merge", "items: " + nulls), "[[1, 2, 3], [null, 5, 6, null, 7]]") == "[5,6,7]");
}

TEST_CASE("merge pairs by name, position or key") {
  const std::string sums = "additionalProperties: " + by("sum") + ", items: " + by("sum");
  CHECK(fully(by("merge", sums), "[{x: 1, y: 2}, {y: 10, z: 3}]") == "{'x':1,'y':12,'z':3}");
  CHECK(fully(by("merge", sums), "[[1, 2], [10], [0, 0, 5]]") == "[11,2,5]");
  CHECK(fully(by("merge, key: [/k]"), "[[{k: null}, {k: 3, x: 1}], [{}, {k: 2}, {k: 3}]]") ==
        "[{},{'k':null},{'k':2},{'k':3}]");
  CHECK(fully(by("merge, key: ['']"), "[[5, 1], [1, 5]]") == "[1,5,1]");
  CHECK(fully(by("merge"), "[null, {x: 1}]") == "{'x':1}");
  CHECK(partially(by("merge"), "[null, {x: 1}, [2]]") == "null {'x':1} [2]");
  CHECK(contains(fully(by("merge"), "[{}, 1]"), "it takes objects and arrays"));
}

TEST_CASE("a step that is not associative leaves both sides intact") {
  const std::string schema =
      by("merge", "properties: {a: " + by("sum") + ", b: " + by("append") +
                      ", z: " + by("lastWriteWins, associative: false") + "}");
  const std::string values = "[{a: 1, b: [1], z: x}, {a: 2, z: x}, {a: 4, b: [2], z: y}, {a: 8}]";
  CHECK(partially(schema, values) == "{'a':3,'b':[1],'z':'x'} {'a':12,'b':[2],'z':'y'}");
  CHECK(fully(schema, values) == "{'a':15,'b':[1,2],'z':'y'}");
}

TEST_CASE("minimize and maximize use the total order, and merge on a tied key") {
  CHECK(fully(by("minimize"), "[-1, false, a]") == "false");
  CHECK(fully(by("maximize"), "['30', '4', 99]") == "'4'");
  CHECK(fully(by("maximize"), "[1, 1.0]") == "1.0");
  const std::string best = by("maximize, key: [/t]", "properties: {n: " + by("sum") + "}");
  const std::string values = "[{t: 1, n: 1, x: 0}, {t: 5, n: 2}, {t: 5, n: 4}, {n: 8}]";
  CHECK(fully(best, values) == "{'n':6,'t':5}");
  CHECK(partially(best, values) == "{'n':6,'t':5}");
}

TEST_CASE("sum is exact until it overflows") {
  const std::string sum = by("sum");
  CHECK(fully(sum, "[9223372036854775807, 9223372036854775808]") == "18446744073709551615");
  CHECK(fully(sum, "[18446744073709551615, -9223372036854775807, -9]") == "9223372036854775799");
  CHECK(fully(sum, "[1, 2.0]") == "3.0");
  for (const char* values : {"[18446744073709551615, 1]", "[-9223372036854775807, -2]",
                             "[-9223372036854775808, 1]", "[1e308, 1e308]"}) {
    CHECK(fully(sum, values) == "cannot reduce /v by `sum`: the total overflows");
  }
  CHECK(contains(fully(sum, "[null, 1]"), "it takes numbers"));
}

TEST_CASE("sum adds strings as decimals") {
  const std::string sum = by("sum");
  CHECK(fully(sum, "['0.25', '99.75']") == "'100'");
  CHECK(fully(sum, "['1.5', -2]") == "'-0.5'");
  CHECK(fully(sum, "['-1e2', '100']") == "'0'");
  CHECK(fully(sum, "[absent, '1.50']") == "'1.5'");
  CHECK(fully(sum, "['99999999999999999999', 2.125]") == "'100000000000000000001.125'");
  CHECK(fully(sum, "['9999999999999999', 1]") == "'1e+16'");
  CHECK(fully(sum, "['0.00000012', 0]") == "'1.2E-7'");
  CHECK(contains(fully(sum, "['1', NaN]"), "it takes numbers"));
  CHECK(contains(fully(sum, "['1', '1e999999999999']"), "too many digits"));
}

TEST_CASE("a partial set remembers its filters, and a full one drops them") {
  const std::string set = by("set, key: ['']");
  CHECK(fully(set, "[{add: [1, 2, 3]}, {remove: [1, 3], add: [3, 4]}]") == "{'add':[2,3,4]}");
  CHECK(fully(set, "[{add: [1]}, {intersect: []}]") == "{'add':[]}");
  CHECK(fully(set, "[absent, {remove: [1]}]") == "{}");
  CHECK(partially(set, "[{intersect: [1, 2]}, {intersect: [2, 3]}]") == "{'intersect':[2]}");
  CHECK(partially(set, "[{intersect: [1, 2]}, {remove: [2, 3]}]") == "{'intersect':[1]}");
  CHECK(partially(set, "[{remove: [1, 2]}, {intersect: [2, 3]}]") == "{'intersect':[3]}");
  CHECK(partially(set, "[{remove: [1, 2]}, {remove: [2, 3]}]") == "{'remove':[1,2,3]}");
}

TEST_CASE("a set's members reduce by their own annotations") {
  const auto set_of = [](const std::string& member) {
    return by("set", "properties: {add: {additionalProperties: " + by(member) + "}}");
  };
  CHECK(fully(set_of("sum"), "[{add: {x: 1, y: 1}}, {add: {x: 2, y: 2}, remove: {y: 0}}]") ==
        "{'add':{'x':3,'y':2}}");
  CHECK(fully(set_of("lastWriteWins, delete: true"), "[{add: {x: 1}}, {add: {x: 2}}]") ==
        "{'add':{'x':2}}");
  const std::string strict = set_of("lastWriteWins, associative: false");
  CHECK(partially(strict, "[{add: {x: 1}}, {add: {x: 2}}]") == "{'add':{'x':1}} {'add':{'x':2}}");
  CHECK(partially(strict, "[{add: {x: 1}}, {add: {x: 2}, remove: {x: 0}}]") ==
        "{'add':{'x':2},'remove':{'x':0}}");
}

TEST_CASE("a malformed set is an error") {
  for (const char* values :
       {"[null, {}]", "[{}, []]", "[{}, {put: []}]", "[{put: []}, {}]", "[{add: []}, {add: {}}]",
        "[{}, {add: 1}]", "[{}, {remove: [], intersect: []}]"}) {
    CHECK(fully(by("set"), values).starts_with("cannot reduce /v by `set`"));
  }
}

TEST_CASE("jsonSchemaMerge unites shapes") {
  const auto merged = [](const std::string& values) {
    return replace_all(fully(by("jsonSchemaMerge"), values),
                       "'$schema':'https://json-schema.org/draft/2019-09/schema',", "");
  };
  CHECK(
      merged("[{type: integer, minimum: 2, maximum: 4}, {type: number, minimum: 3, maximum: 9}]") ==
      "{'maximum':9,'minimum':2,'type':'number'}");
  CHECK(merged("[{type: object, required: [a], properties: {a: {type: string}}, "
               "additionalProperties: false}, {type: object, additionalProperties: false}]") ==
        "{'additionalProperties':false,'properties':{'a':{'type':'string'}},'type':'object'}");
  CHECK(merged("[{type: array, x-collection-generation-id: b}, "
               "{type: string, x-collection-generation-id: a}]") ==
        "{'type':'array','x-collection-generation-id':'b'}");
  CHECK(merged("[absent, {x-complexity-limit: 1, items: {type: array, items: {type: string}}}]") ==
        "{'items':{'type':'array'}}");
  CHECK(contains(merged("[{}, {tpye: string}]"), "`tpye`"));
  CHECK(contains(merged("[null, {}]"), "it takes JSON schemas"));
  CHECK(contains(merged("[{}, {$ref: flow.yaml}]"), "cannot refer to a file"));
}

TEST_CASE("annotations come from the subschemas that the later value passes") {
  const std::string signs = "{oneOf: [" + by("sum", "minimum: 1") + ", {maximum: 0}]}";
  CHECK(fully(signs, "[5, 0, 2, 3]") == "5");
  CHECK(fully("{not: " + by("sum", "const: 0") + "}", "[1, 2]") == "2");
  CHECK(fully("{allOf: [" + by("sum") + ", " + by("sum") + "]}", "[1, 2]") == "3");
  CHECK(fully("{anyOf: [" + by("sum") + ", " + by("minimize") + "]}", "[1, 2]") ==
        "/v matches two different `reduce` annotations");
  CHECK(fully(by("minimize", "$ref: '#/properties/v/$defs/s', $defs: {s: " + by("sum") + "}"),
              "[1, 2]") == "/v matches two different `reduce` annotations");
  CHECK(fully(by("sum", "$ref: '#/properties/v/$defs/s', $defs: {s: " + by("sum") + "}"),
              "[1, 2]") == "3");
}

TEST_CASE("negative zero is below zero, and is lost in a sum") {
  CHECK(fully(by("minimize"), "[-0.0, 0]") == "-0.0");
  CHECK(fully(by("maximize"), "[0.0, -0.0]") == "0.0");
  CHECK(fully(by("merge", "additionalProperties: " + by("sum")), "[{}, {a: -0.0}]") == "{'a':0.0}");
}

TEST_CASE("redaction blocks or hashes, and only with a salt") {
  const Schema schema = schema_of(R"(
    properties:
      pin: {redact: {strategy: block}}
      tags: {items: {if: {type: string}, then: {redact: {strategy: block}}}}
      v: {redact: {strategy: sha256}, properties: {b: {redact: {strategy: block}}}})");
  const auto redacted = [&](const std::string& document) {
    return combined(schema, Combiner::Mode::Partial, "[" + document + "]", "salt");
  };
  const auto hashed = [](const std::string& bytes) {
    return R"({"v":"sha256:)" + sha256("salt" + bytes) + "\"}";
  };
  CHECK(redacted("{pin: 1, tags: [a, 1, b]}") == R"({"tags":[1]})");
  CHECK(combined(schema, Combiner::Mode::Partial, "[{pin: 1}]") == R"({"pin":1})");
  CHECK(redacted("{v: text}") == hashed("text"));
  CHECK(redacted(hashed("text")) == hashed("text"));
  CHECK(redacted("{v: null}") == hashed(""));
  CHECK(redacted("{v: true}") == hashed("\1"));
  CHECK(redacted("{v: -2.0}") == hashed("\xFE\xFF\xFF\xFF\xFF\xFF\xFF\xFF"));
  CHECK(redacted("{v: 0.5}") == hashed(std::string(6, '\0') + "\xE0\x3F"));
  CHECK(redacted("{v: {b: 1, a: 2}}") == hashed(R"({"a":2,"b":1})"));

  const Schema torn = schema_of(
      "additionalProperties: {redact: {strategy: block}, allOf: [{redact: {strategy: sha256}}]}");
  CHECK(combined(torn, Combiner::Mode::Full, "[{v: 1}]", "") ==
        "/v matches two different `redact` annotations");
}

}  // namespace
}  // namespace flowsim::schema
