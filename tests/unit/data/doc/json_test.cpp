#include "data/doc/json_explainer.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "unit/data/doc/values.hpp"

namespace flowsim::doc {
namespace {

TEST_CASE("JSON is printed in one form") {
  for (const auto& [text, wanted] : std::map<std::string, std::string>{
           {R"( {"b": 1, "é": 0, "a": [ ], "": {}, "b": 2} )", R"({"":{},"a":[],"b":2,"é":0})"},
           {R"("\/\u00e9\ud83d\ude00\u0000\u001f\b\"\\")", R"("/é😀\u0000\u001f\b\"\\")"},
           {"[600.0,6e2,0.1,-0.0,1e15,1e16]", "[600.0,600.0,0.1,-0.0,1000000000000000.0,1e16]"},
           {"[0.00001,0.0000015,5e-324,1e-999,1.5e300]", "[0.00001,1.5e-6,5e-324,0.0,1.5e300]"},
           {"-9223372036854775808", "-9223372036854775808"},
           {"-9223372036854775809", "-9.223372036854776e18"},
           {"18446744073709551615", "18446744073709551615"},
           {"18446744073709551616", "1.8446744073709552e19"},
           {"[30000000000000000000]", "[3e19]"}}) {
    CHECK(to_json(json(text).root()) == wanted);
  }
}

TEST_CASE("bad JSON is located") {
  for (const auto& [text, wanted] :
       std::map<std::string, std::string>{{"", "1:1: bad-json"},
                                          {"[1,\n]", "2:1: bad-json"},
                                          {"{'a':1}", "1:2: bad-json"},
                                          {"[1", "1:3: bad-json"},
                                          {"1 2", "1:3: bad-json"},
                                          {"1e999", "1:5: bad-json"},
                                          {"NaN", "1:1: bad-json"},
                                          {"\"é\n\"", "1:3: bad-json"},
                                          {R"("\ud83d")", "1:8: bad-json"},
                                          {"\"\xff\"", "1:2: bad-encoding"},
                                          {std::string{"1\0", 2}, "1:2: bad-encoding"}}) {
    CHECK(test::fault_of(parse_json(text, "f")) == "f:" + wanted);
  }
}

TEST_CASE("JSON nests 128 deep and no further") {
  const auto nested = [](std::size_t depth) {
    return R"(["[\"",[],)" + std::string(depth - 1, '[') + std::string(depth, ']');
  };
  CHECK(test::fault_of(parse_json(nested(128))) == "no fault");
  CHECK(test::fault_of(parse_json(nested(129))) == "JSON:1:138: nesting-limit");
  CHECK(test::fault_of(parse_json(nested(20'000))) == "JSON:1:138: nesting-limit");
}

TEST_CASE("both parsers read back what was written") {
  test::check_property([] {
    const Document document = pick_document();
    const std::string text = to_json(document.root());
    Builder quick;
    Builder slow;
    // What follows the text in its buffer must not be taken for part of it.
    const std::string buffer = text + std::string(100, '7');
    RC_ASSERT(JsonParser{}.try_parse({buffer.data(), text.size()}, quick, kMaxNesting, 100));
    RC_ASSERT(!parse_or_explain(text, slow, kMaxNesting));
    RC_ASSERT(equal(quick.view(), document.root()));
    RC_ASSERT(to_json(quick.view()) == text);
    RC_ASSERT(to_json(slow.view()) == text);
  });
}

}  // namespace
}  // namespace flowsim::doc
