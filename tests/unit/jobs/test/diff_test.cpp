#include "jobs/test/diff.hpp"

#include "base/text.hpp"
#include "data/doc/json_parser.hpp"
#include "support/check.hpp"

namespace flowsim::testing {
namespace {

doc::Document parsed(std::string_view text) { return test::must(doc::parse_json(text)); }

bool accepts(std::string_view expected, std::string_view actual, Differ differ = Differ{}) {
  return differ.matches(parsed(expected).root(), parsed(actual).root());
}

TEST_CASE("extra properties are ignored, and extra items are not") {
  CHECK(accepts(R"({"a":[{"b":1}]})", R"({"a":[{"b":1,"c":2}],"d":3})"));
  CHECK_FALSE(accepts("[1]", "[1,2]"));
  CHECK_FALSE(accepts("[1,2]", "[1]"));
  CHECK_FALSE(accepts("[1,2]", "[2,1]"));
  CHECK_FALSE(accepts(R"({"a":null})", "{}"));
  CHECK_FALSE(accepts("{}", "[]"));
  CHECK_FALSE(accepts("true", "1"));
}

TEST_CASE("only two floats may differ, and only by rounding") {
  CHECK(accepts("0", "0.0"));
  CHECK(accepts("0.3", "0.30000000000000004"));
  CHECK(accepts("0.0", "1e-17"));
  CHECK_FALSE(accepts("0.3", "0.300000000000001"));
  CHECK_FALSE(accepts("1", "1.0000000000000002"));
  CHECK_FALSE(accepts("9007199254740993", "9007199254740992"));
  CHECK(accepts("1", "1.0000000001", Differ{Differ::kChaosTolerance}));
  CHECK_FALSE(accepts("10000000000", "10000000001", Differ{Differ::kChaosTolerance}));
}

TEST_CASE("rows without a key are compared by position") {
  const std::vector expected{parsed(R"({"a/b":1})"), parsed(R"({"n":2})")};
  const std::vector actual{parsed(R"({"a/b":3})")};
  CHECK(join(Differ{}.compare(expected, actual, {}, "row"), "\n") ==
        "row 1:\n  /a~1b: expected 1, got 3\nmissing row: {\"n\":2}");
}

}  // namespace
}  // namespace flowsim::testing
