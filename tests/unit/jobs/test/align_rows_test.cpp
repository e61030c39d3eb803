#include "jobs/test/align_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "data/doc/json_parser.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim::testing {
namespace {

using Rows = std::vector<doc::Document>;

Rows rows_of(const std::vector<std::string>& texts) {
  Rows rows;
  rows.reserve(texts.size());
  for (const std::string& text : texts) rows.push_back(test::must(doc::parse_json(text)));
  return rows;
}

std::vector<std::string> diff_once_aligned(const Rows& expected, Rows actual,
                                           Differ differ = Differ{}) {
  align_rows(differ, expected, actual);
  return differ.compare(expected, actual, {}, "row");
}

bool some_order_matches(const Rows& expected, const Rows& actual) {
  std::vector<std::size_t> order(actual.size());
  std::iota(order.begin(), order.end(), 0);
  const auto matches = [&](const doc::Document& wanted, std::size_t row) {
    return Differ{}.matches(wanted.root(), actual[row].root());
  };
  do {
    if (std::equal(expected.begin(), expected.end(), order.begin(), matches)) return true;
  } while (std::next_permutation(order.begin(), order.end()));
  return false;
}

TEST_CASE("aligned rows match exactly when some order of them does") {
  test::check_property([] {
    const auto bit = [] { return *rc::gen::element(0, 1); };
    std::vector<std::string> expected;
    std::vector<std::string> actual;
    for (int left = *rc::gen::element(2, 3, 4, 5); left > 0; --left) {
      actual.push_back(fmt::format(R"({{"a":{},"b":{}}})", bit(), bit()));
      expected.push_back(fmt::format(R"({{"{}":{}}})", bit() == 0 ? "a" : "b", bit()));
    }
    RC_ASSERT(diff_once_aligned(rows_of(expected), rows_of(actual)).empty() ==
              some_order_matches(rows_of(expected), rows_of(actual)));
  });
}

TEST_CASE("rows whose floats nearly agree are paired") {
  CHECK(diff_once_aligned(rows_of({R"({"x":0.3})", R"({"x":7})"}),
                          rows_of({R"({"x":7.0000000001})", R"({"x":0.3000000001})"}),
                          Differ{Differ::kChaosTolerance})
            .empty());
}

TEST_CASE("a diff of aligned rows shows only the row that is wrong") {
  const auto lines = diff_once_aligned(rows_of({R"({"n":1})", R"({"n":2})", R"({"n":3})"}),
                                       rows_of({R"({"n":3})", R"({"n":2})", R"({"n":9})"}));
  CHECK(lines == std::vector<std::string>{"row 1:", "  /n: expected 1, got 9"});
}

}  // namespace
}  // namespace flowsim::testing
