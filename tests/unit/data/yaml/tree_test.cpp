#include <fmt/core.h>

#include "data/yaml/library.hpp"
#include "unit/data/yaml/reading.hpp"

namespace flowsim::yaml {
namespace {

TEST_CASE("scalars are typed as Flow types them") {
  check_readings({
      {"[~, null, Null, NULL, nULL, 'null']", R"([null,null,null,null,"nULL","null"])"},
      {"[true, False, TRUE, tRUE, yes, off]", R"([true,false,true,"tRUE","yes","off"])"},
      {"[017, -007, 1_000, 12:30, 2024-01-31]", R"(["017","-007","1_000","12:30","2024-01-31"])"},
      {"[0, 0o17, 0x1F, -0x1F, 0b101, +5]", "[0,15,31,-31,5,5]"},
      {"[1.0, .5, 1e3, -2., 017.5]", "[1.0,0.5,1000.0,-2.0,17.5]"},
      {"[.inf, -.INF, .nan, inf, nan, 1e999]", R"([null,null,null,"inf","nan","1e999"])"},
      {"[0x, 1e, 1.2.3, +-1, .]", R"(["0x","1e","1.2.3","+-1","."])"},
      {"[18446744073709551615, -9223372036854775808]",
       "[18446744073709551615,-9223372036854775808]"},
      {"a: 18446744073709551616", "1:4: bad-yaml"},
      {"a: -9223372036854775809", "1:4: bad-yaml"},
      {"1" + std::string(40, '0'), "1e40"},
      {"[!!str 1, !!int '2', !!float 3, !!binary 1234]", R"(["1",2,3.0,"1234"])"},
      {"a: !!int x", "1:10: bad-yaml"},
      {"a: !secret x", "1:12: bad-yaml"},
      {"{1: a, true: b, null: c}", R"({"1":"a","null":"c","true":"b"})"},
  });
}

TEST_CASE("legal YAML that yaml-cpp alone refuses or misreads") {
  check_readings({
      {"[http://x/y?z=1, {p: ^a?$}, a ? b]", R"(["http://x/y?z=1",{"p":"^a?$"},"a ? b"])"},
      {"? a?\n: b ?\nc:\n- ? d\n  : '?'", R"({"a?":"b ?","c":[{"d":"?"}]})"},
      {R"("\_\N\xe9")", "\"\u00a0\u0085é\""},
      {"a: >\n  x\n  ", R"({"a":"x\n"})"},
      {"a: >+\n  x\n\n", R"({"a":"x\n\n"})"},
      {"a: 'x\n\n\n  '", R"({"a":"x\n\n"})"},
      {"- &sql |\n  - &a |\n  -\tb\n- *sql", R"(["- &a |\n-\tb\n","- &a |\n-\tb\n"])"},
      {"a:\nnull : 1", R"({"a":null,"null":1})"},
  });
}

TEST_CASE("what Flow's parser refuses and yaml-cpp alone lets through") {
  check_readings({
      {"a: 1\nb\n", "2:1: bad-yaml"},
      {"a: 1\nb:2", "2:1: bad-yaml"},
      {"[1,,2]", "1:4: bad-yaml"},
      {"{a: 1,, b: 2}", "1:6: bad-yaml"},
      {R"(a: "it\'s")", "1:7: bad-yaml"},
      {"a: &x.y 1", "1:4: bad-yaml"},
      {"a: 1\x04 b", "1:5: bad-yaml"},
      {"a: {{ x }}", "1:5: bad-yaml"},
  });
}

TEST_CASE("a fault is reported at the line to fix") {
  check_readings({
      {"a: 1\nb\nc: 2", "2:1: bad-yaml"},
      {"a:\n  b:x\n  c: 2", "2:3: bad-yaml"},
      {"a: 1\n  b: 2", "2:4: bad-yaml"},
      {"a: [1,\n  2\n\n", "1:4: bad-yaml"},
      {"a: 1\nb: 2\n'a': 3", "3:1: duplicate-key"},
      {R"({"a": 1, "\u0061": 2})", "1:10: duplicate-key"},
  });
}

TEST_CASE("an unclosed quote is reported where it opens") {
  check_readings({
      {"a: \"x\nb: 1\n", "1:4: bad-yaml"},
      {"a: \"x\nb: \"y\"\n", "1:4: bad-yaml"},
      {"a: 'x\nb: it's\n", "1:4: bad-yaml"},
      {"a: \"x\"\nb: [\"y, 1]\nc: \"z\"", "2:5: bad-yaml"},
      {"{\n\"a\": \"x,\n\"b\": 1\n}", "2:6: bad-yaml"},
      {"a: \"x\n  y\" # it's\nb: ['it''s\n\n  z', w]", R"({"a":"x y","b":["it's\nz","w"]})"},
      {"a: |\n  SELECT 'x\nb: 5\" nail", R"({"a":"SELECT 'x\n","b":"5\" nail"})"},
  });
}

TEST_CASE("a tab may indent JSON, but not block YAML") {
  check_readings({
      {"{\n\t\"a\": [\n\t\t1\n\t]\n}\n", R"({"a":[1]})"},
      {"a:\t1\t# c\nb: |\n  x\n  \ty", R"({"a":1,"b":"x\n\ty"})"},
      {"a: |2\n  \tx\n", R"({"a":"\tx\n"})"},
      {"a: 'x\n\ty'\nb: [1,\n\t2]", R"({"a":"x y","b":[1,2]})"},
      {"a: |\n  \tx\n", "2:3: bad-yaml"},
      {"a: >\n\n  \t\n  x\n", "3:3: bad-yaml"},
      {"a: 1\n\t\nb: 1\n", "2:1: bad-yaml"},
      {"a: [1]\n\t# c\n", "2:1: bad-yaml"},
      {"-\tx\n", "1:2: bad-yaml"},
      {"a:\n\tb: 1", "2:1: bad-yaml"},
      {"a:\n\tb", "2:1: bad-yaml"},
      {"a:\n\t- 1", "2:1: bad-yaml"},
      {"a:\n  b: 1\n\tc: 2", "3:1: bad-yaml"},
      {"a: |\n  x\n\ty", "3:1: bad-yaml"},
      {"{\n\t\"a\": 1\n\t\"b\": 2\n}", "3:5: bad-yaml"},
  });
}

TEST_CASE("JSON is read within the limits of Flow's YAML parser") {
  const std::string key(1000, 'k');
  check_readings({
      {R"({"a":"\/\u00e9","b":[{"c":null}]})", R"({"a":"/é","b":[{"c":null}]})"},
      {"{\"" + key + "\":1}", "{\"" + key + "\":1}"},
      {"{\"" + key + key + "\":1}", "1:2: bad-yaml"},
      {R"("\ud83d\ude00")", "1:8: bad-yaml"},
  });
}

TEST_CASE("a file holds one document") {
  check_readings({
      {"", "null"},
      {"# c\n---\n", "null"},
      {"%YAML 1.2\n---\na: 1\n...\n# c\n", R"({"a":1})"},
      {"a: |\n  ---\n", R"({"a":"---\n"})"},
      {"a: 1\n---\n", "2:1: bad-yaml"},
      {"a: 1\n...\nb: 2", "3:1: bad-yaml"},
      {",", "1:1: bad-yaml"},
      {"[1],", "1:4: bad-yaml"},
  });
}

TEST_CASE("written keys win over merged ones, and earlier sources over later") {
  check_readings({
      {"- &x {a: 1, b: 1}\n- {a: 2, <<: *x}", R"([{"a":1,"b":1},{"a":2,"b":1}])"},
      {"<<: [{a: 1}, {<<: {a: 2, b: 2}}]", R"({"a":1,"b":2})"},
      {"[&x 1, *x, &x 2, *x]", "[1,1,2,2]"},
      {"<<: 1", "1:5: bad-yaml"},
      {"a: *x", "1:4: bad-yaml"},
      {"a: &x [*x]", "1:8: bad-yaml"},
  });
  CHECK(read_text("<<: {a: 1}", MergeKeys::Keep) == R"({"<<":{"a":1}})");
}

TEST_CASE("depth and size are bounded, with aliases expanded") {
  const auto nest = [](std::size_t depth, const std::string& inner = "") {
    return std::string(depth, '[') + inner + std::string(depth, ']');
  };
  const auto bomb = [](std::string_view seed, int levels) {
    std::string text = fmt::format("- &a0 {}\n", seed);
    for (int i = 0; i < levels; ++i) {
      text += fmt::format("- &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i + 1, i);
    }
    return text;
  };
  check_readings({
      {nest(128), nest(128)},
      {nest(20'000), "1:129: nesting-limit"},
      {"# " + std::string(20'000, '[') + "\n" + nest(128), nest(128)},
      {"- &x " + nest(100) + "\n- " + nest(28, "*x"), "2:31: nesting-limit"},
      {bomb("x", 30), "12:9: node-limit"},
      {bomb(std::string(10'000, 'x'), 8), "8:13: node-limit"},
  });
}

TEST_CASE("a library reads a file once, under any spelling") {
  const test::MemoryFiles files{{"a.yaml", "b: c.yaml"}};
  Library library{files};
  const Node* root = test::must(library.tree("a.yaml", {}));
  CHECK(test::must(library.tree("x/../a.yaml", {})) == root);
  CHECK(test::fault_of(library.tree("c.yaml", root->find("b")->where())) ==
        "a.yaml:1:4: missing-file");
  CHECK(library.paths() == std::vector<std::string>{"a.yaml", "c.yaml"});
}

}  // namespace
}  // namespace flowsim::yaml
