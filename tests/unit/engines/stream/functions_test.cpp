#include <fmt/core.h>

#include <cstddef>
#include <string>
#include <vector>

#include "engines/stream/functions/install.hpp"
#include "engines/stream/functions/table.hpp"
#include "support/check.hpp"

namespace flowsim::stream {
namespace {

std::string select_of_call(const Function& function, std::size_t count, ValueType type) {
  const Translation call = function.translate(std::vector(count, type));
  std::string sql = "SELECT " + call.text.front();
  for (std::size_t i = 0; i < call.arguments.size(); ++i)
    sql += fmt::format("?{}{}", call.arguments[i] + 1, call.text[i + 1]);
  return sql;
}

TEST_CASE("each translation runs here, and one that is called plain runs in a lambda too") {
  const auto ours = test::must(open_database({}));
  const auto lambdas = test::must(sql::Database::open({}));
  for (const Function& function : all_functions()) {
    // The library in use may lack some of SQLite's own, but has those that the manual describes.
    if (function.by == Function::By::Sqlite && function.meaning.empty()) continue;
    for (std::size_t count = 0; count <= 5; ++count) {
      if (!function.accepts(count)) continue;
      for (const ValueType type : {ValueType::Unknown, ValueType::Boolean, ValueType::Instant}) {
        const std::string sql = select_of_call(function, count, type);
        CAPTURE(sql);
        CHECK(static_cast<bool>(ours->prepare_own(sql)));
        if (function.translate(std::vector(count, type)).is_plain_sqlite)
          CHECK(static_cast<bool>(lambdas->prepare_own(sql)));
      }
    }
  }
}

TEST_CASE("parameters that repeat do so together") {
  const Function& choice = *test::must(find_function("multi_if", 5));
  const std::vector<Takes> expected{Takes::Condition, Takes::Result, Takes::Condition,
                                    Takes::Result, Takes::Result};
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK(choice.takes(i, 5) == expected[i]);
  CHECK(test::fault_of(find_function("multi_if", 4)) == "sql-error");
  CHECK(test::must(find_function("max", 1))->kind == Function::Kind::Aggregate);
  CHECK(test::must(find_function("max", 2))->kind == Function::Kind::Scalar);
}

}  // namespace
}  // namespace flowsim::stream
