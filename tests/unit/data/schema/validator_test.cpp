#include <array>

#include "unit/data/schema/support.hpp"

namespace flowsim::schema {
namespace {

TEST_CASE("a violation names the place, the value and the schema's line") {
  const Schema schema = schema_of(
      "properties:\n"
      "  lines:\n"
      "    items:\n"
      "      properties:\n"
      "        a/b:\n"
      "          minimum: 0\n"
      "          type: integer\n");
  const Status status = Validator{schema}.validate(value_of("lines: [{}, {a/b: two}]").root());
  CHECK(test::fault_of(status) == "schema-violation");
  CHECK(status.error().message == "/lines/1/a~1b is \"two\", but must be an integer");
  CHECK(status.error().details == std::vector<std::string>{"schema: flow.yaml:7"});
}

TEST_CASE("each keyword explains itself") {
  const std::vector<std::array<const char*, 3>> cases{
      {"type: [string, 'null']", "1", "is 1, but must be a string or null"},
      {"const: 1", "2", "is 2, but must be 1"},
      {"enum: [b, a]", "c", R"(is "c", but must be one of ["a","b"])"},
      {"maximum: 3", "3.5", "is 3.5, but must be at most 3"},
      {"exclusiveMinimum: 3", "3", "is 3, but must be more than 3"},
      {"multipleOf: 0.01", "0.015", "is 0.015, but must be a multiple of 0.01"},
      {"minLength: 2", "é", "is \"é\", but must have at least 2 characters"},
      {"pattern: ^a", "b", "is \"b\", but must match `^a`"},
      {"format: date", "x", "is \"x\", but must have the format `date`, such as 2024-06-01"},
      {"x-str-minimum: '-1.5'", "'-2'", "is \"-2\", but must spell a number of at least -1.5"},
      {"x-str-maximum: '1e3'", "many", "is \"many\", but must spell a number of at most 1e3"},
      {"maxItems: 0", "[1]", "is [1], but must have at most 0 items"},
      {"contains: false", "[1]",
       "is [1], but must have at least 1 item matching `contains`, not 0"},
      {"minProperties: 1", "{}", "is {}, but must have at least 1 property"},
      {"required: [b, a, c]", "b: 1", "lacks the required properties `a`, `c`"},
      {"dependentRequired: {a: [b]}", "a: 1", "has `a`, and so needs the property `b`"},
      {"propertyNames: {maxLength: 1}", "ab: 1",
       "has the property `ab`, whose name `propertyNames` does not allow"},
      {"oneOf: [true, true]", "1", "is 1, but must match one branch of `oneOf`, not 2"},
      {"not: {}", "1", "is 1, but must not match the schema under `not`"},
      {"anyOf: []", "1", "is 1, but the schema allows nothing there"},
  };
  for (const auto& [schema, value, message] : cases) {
    CHECK(verdict(schema_of(schema), value) == std::string{"the document "} + message);
  }
  CHECK(verdict(schema_of("uniqueItems: true"), "[1, 2, 1.0]") ==
        "/2 is 1.0, but must differ from the items before it");
  CHECK(verdict(schema_of("additionalProperties: false"), "x: 1") ==
        "/x is 1, but the schema allows nothing there");
}

TEST_CASE("bounds on whole numbers and on lengths hold to the last unit") {
  const std::vector<std::array<const char*, 3>> cases{
      // The schema, a value that passes, and its neighbour that does not.
      {"minimum: 3", "3", "2"},
      {"maximum: -3", "-3", "-2"},
      {"minimum: 2.5", "3", "2"},
      {"{minimum: 0, exclusiveMaximum: 3}", "2", "3"},
      {"{minimum: 0, multipleOf: 2}", "2", "3"},
      {"minimum: 9223372036854775808", "9223372036854775808", "9223372036854775807"},
      {"{minimum: 0, enum: [1]}", "1", "2"},
      {"{type: string, minimum: 0}", "a", "1"},
      {"{type: integer, minLength: 0}", "1", "a"},
      {"minLength: 1", "a", "''"},
      {"minLength: 2", "\U0001F4E6a", "\U0001F4E6"},
      {"maxLength: 2", "éé", "abc"},
      {"minLength: 4611686018427387905", "1", "a"},
  };
  for (const auto& [text, valid, invalid] : cases) {
    const Schema schema = schema_of(text);
    CHECK(verdict(schema, valid) == "valid");
    CHECK(verdict(schema, invalid) != "valid");
  }
}

TEST_CASE("when no branch matches, each says why") {
  const Schema schema = schema_of("anyOf: [{type: string}, {required: [id]}]");
  CHECK(Validator{schema}.validate(value_of("{}").root()).error().details ==
        std::vector<std::string>{"branch 1: the document is {}, but must be a string",
                                 "branch 2: the document lacks the required property `id`",
                                 "schema: flow.yaml:1"});
}

TEST_CASE("only passing subschemas evaluate a property") {
  const Schema schema = schema_of(R"(
    anyOf: [{properties: {a: {const: 1}}}, {properties: {b: true}}]
    unevaluatedProperties: false)");
  CHECK(accepts(schema, "{a: 1, b: 1}"));
  CHECK_FALSE(accepts(schema, "{a: 2, b: 1}"));
}

TEST_CASE("a dynamic reference takes the outermost anchor") {
  const Schema schema = schema_of(R"(
    $ref: "x:list"
    $defs:
      item: {$dynamicAnchor: item, type: string}
      list: {$id: "x:list", items: {$dynamicRef: "#item"}, $defs: {any: {$dynamicAnchor: item}}})");
  CHECK(accepts(schema, "[a]"));
  CHECK_FALSE(accepts(schema, "[1]"));
}

TEST_CASE("multiples are decimal, and exact at any size") {
  CHECK(accepts(schema_of("multipleOf: 0.01"), "12.5"));
  CHECK_FALSE(accepts(schema_of("multipleOf: 0.01"), "19.99"));
  CHECK_FALSE(accepts(schema_of("multipleOf: 0.01"), "1"));
  CHECK(accepts(schema_of("multipleOf: 0.5"), "3"));
  CHECK(accepts(schema_of("multipleOf: 3"), "-9"));
  CHECK_FALSE(accepts(schema_of("minimum: 0"), "-0.0"));
  CHECK(accepts(schema_of("exclusiveMaximum: 0"), "-0.0"));
  CHECK_FALSE(accepts(schema_of("enum: [0]"), "-0.0"));
  CHECK(accepts(schema_of("multipleOf: 0.25"), "1e300"));
  CHECK(accepts(schema_of("multipleOf: 5"), "18446744073709551615"));
  CHECK_FALSE(accepts(schema_of("multipleOf: 2"), "18446744073709551615"));
  CHECK_FALSE(accepts(schema_of("multipleOf: 0.4"), "1"));
}

void check_strings(bool (*test)(std::string_view, std::string_view), std::string_view rule,
                   const std::vector<std::string>& good, const std::vector<std::string>& bad) {
  CAPTURE(rule);
  for (const std::string& text : good) CHECK_MESSAGE(test(rule, text), text);
  for (const std::string& text : bad) CHECK_FALSE_MESSAGE(test(rule, text), text);
}

bool has_format(std::string_view name, std::string_view text) {
  return Format::named(name)->accepts(text);
}

TEST_CASE("formats accept what Flow accepts") {
  check_strings(has_format, "date", {"2000-02-29"}, {"1900-02-29", "2024-1-01", ""});
  check_strings(has_format, "datetime", {"2024-06-01t10:00:00.123456789012+05:30"},
                {"2024-06-01 10:00:00Z", "2024-06-01T10:00:00", "2024-06-01T10:00Z"});
  check_strings(has_format, "time", {"23:59:60Z", "00:29:60+00:30"}, {"10:00:60Z", "10:00:00.Z"});
  check_strings(has_format, "duration", {"P3W", "P1Y2D", "PT1H5S"},
                {"P", "P1DT", "PT0.5S", "P1W1D"});
  check_strings(has_format, "uuid",
                {"0a1B2c3D-0000-4000-8000-00000000abcd", "DocUUIDPlaceholder-329Bb50aa48EAa9ef"},
                {"0a1b2c3d00004000800000000000abcd"});
  check_strings(has_format, "ipv4", {"10.0.0.1"}, {"0.0.0.0", "1.2.3", "1.2.3.256"});
  check_strings(has_format, "ipv6", {"::1"}, {":::1"});
  check_strings(has_format, "macaddr", {"08:00-2b0102:03"}, {"08:00:2b:01:02", "08002b010203:"});
  check_strings(has_format, "email", {"a.b@example.com"}, {"a..b@example.com", "a", "a@-b"});
  check_strings(has_format, "email", {"a@café.example"}, {"a@10.1.2.3", "a@example.com.", "a@"});
  check_strings(has_format, "hostname", {"example.com.", "café.example", "7.example", "x7"},
                {"10.1.2.3", "example.7.", ".", "", "a..b", "a_b"});
  check_strings(has_format, "uri-template", {"/a%2f/{tool_id,n:3}{?q*}"},
                {"{toolId}", "%2F", "{a.b}", "{a"});
  check_strings(has_format, "idn-email", {}, {"a@example.com"});
  check_strings(has_format, "uri", {"https://u@[::1]:80/a?b#c"}, {"/a", "x:a b", "x:%zz", "x:é"});
  check_strings(has_format, "uint64", {"-3", "7.00", "1.5e1", "+0"}, {"7.5", " 1", "1_0", "", "."});
  check_strings(has_format, "number", {".5", "1E-7", "NaN", "-Infinity"}, {"nan", "1e", "1.2.3"});
  check_strings(has_format, "sha256", {"sha256:" + std::string(64, 'a')}, {"sha256:aa"});
}

bool has_match(std::string_view pattern, std::string_view text) {
  return test::must(Pattern::compile(pattern)).matches(text);
}

TEST_CASE("patterns have Rust's syntax and classes") {
  check_strings(has_match, R"(^\d\w\s$)", {"٣é\u00A0", "1_ "}, {"a_ ", "1- "});
  check_strings(has_match, R"(^[^\W_][\s\S]\D$)", {"é\nx"}, {"_ax", "-ax", "aa٣"});
  check_strings(has_match, R"(^\u00e9\u{1F600}\x41$)", {"é😀A"}, {"e😀A"});
  check_strings(has_match, R"(^\p{Letter}\p{Script=Greek}\PL$)", {"жλ1"}, {"жж1", "жλλ"});
  check_strings(has_match, R"(^[a[x-z][:digit:]-]+\/$)", {"ay7-/"}, {"b/", "[/"});
  check_strings(has_match, "(?xi) ^ (?<n> a b ) # note\n $", {"AB"}, {"a b"});
  check_strings(has_match, "^é{2}+?$", {"éééé"}, {"ééé"});
}

TEST_CASE("a pattern may repeat more than a thousand times") {
  const auto run = [](std::size_t size) { return std::string(size, 'a'); };
  check_strings(has_match, "^.{1200,2048}$", {run(1200), run(2048)}, {run(1199), run(2049)});
  check_strings(has_match, "^(a{50}){30,}$", {run(1500), run(1550)}, {run(1450), run(1501)});
}

TEST_CASE("a pattern that Rust refuses, or that would be misread, is an error") {
  for (const char* pattern :
       {"(?<!a)b", R"((a)\1)", "a{", "a{,3}", "a{3,2}", "*a", "(a", "a)", "[a", R"(\Qa\E)", "\\",
        R"(\p{Nothing})", "[a&&b]", "(a{999}){999999}"}) {
    CAPTURE(std::string{pattern});
    CHECK(test::fault_of(Pattern::compile(pattern)) == "bad-pattern");
  }
}

}  // namespace
}  // namespace flowsim::schema
