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

TEST_CASE("any byte is written rightly, wherever it stands in a string of any length") {
  for (const std::size_t length : {1, 2, 3, 4, 7, 8, 9, 17, 1365, 1366, 3000}) {
    for (const auto& [byte, wanted] : std::map<char, std::string>{{'\0', "\\u0000"},
                                                                  {'\x1f', "\\u001f"},
                                                                  {'\n', "\\n"},
                                                                  {'"', "\\\""},
                                                                  {'\\', "\\\\"},
                                                                  {' ', " "},
                                                                  {'!', "!"},
                                                                  {'\xa2', "\xa2"},
                                                                  {'\xdc', "\xdc"}}) {
      for (const std::size_t at : {std::size_t{0}, length / 2, length - 1}) {
        std::string text(length, 'x');
        text[at] = byte;
        Builder packed;
        packed.string(text);
        CHECK(to_json(packed.view()) == '"' + text.replace(at, 1, wanted) + '"');
      }
    }
  }
}

TEST_CASE("values that are all escapes, or too large for one buffer, are written whole") {
  for (const std::size_t count : {1300, 1360, 1370, 5000}) {
    std::string escapes;
    for (std::size_t i = 0; i < count; ++i) escapes += "\\u0001";
    const std::string text = replace_all(R"({"a":[1,"%"],"b":"%"})", "%", escapes);
    const Document document = json(text);
    CHECK(to_json(document.root()) == text);

    std::string row;
    RowWriter{{"b", "c", "a"}}.write(document.root(), row);
    CHECK(row == replace_all(R"({"b":"%","c":null,"a":[1,"%"]})", "%", escapes));
  }
}

TEST_CASE("a run gives what the parser does, and stops no later than at a line that is wrong") {
  test::check_property([] {
    std::vector<std::string> lines;
    for (int left = test::any_below(6); left > 0; --left)
      lines.push_back("[" + to_json(pick_document().root()) + "]");
    const auto wrong =
        *rc::gen::element<std::string>("", "[1,]", R"(["a)", "[1", "7", "[\"\xff\"]");
    std::string text = join(lines, "\n") + "\n" + wrong;
    const std::size_t size = text.size();
    text.append(JsonRun::kSpare, ']');

    JsonRun run;
    run.start({text.data(), size});
    Builder packed;
    std::size_t count = 0;
    for (auto read = run.next(packed, kMaxNesting); !read.empty();
         read = run.next(packed, kMaxNesting), ++count) {
      RC_ASSERT(count < lines.size());
      RC_ASSERT(read == lines[count]);
      RC_ASSERT(to_json(packed.view()) == lines[count]);
    }
    RC_ASSERT(count == lines.size() || !wrong.empty());
  });
}

TEST_CASE("prefixes never order two values against their comparison") {
  CHECK(order_prefix(json("-0.0").root()) == order_prefix(json("0").root()));
  test::check_property([] {
    const Document a = pick_document();
    const Document b = pick_document();
    if (order_prefix(a.root()) < order_prefix(b.root())) RC_ASSERT(compare(a.root(), b.root()) < 0);
  });
}

}  // namespace
}  // namespace flowsim::doc
