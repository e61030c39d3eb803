#include "jobs/test/shrink.hpp"

#include <numeric>

#include "support/property.hpp"

namespace flowsim::testing {
namespace {

std::vector<int> first_numbers(std::size_t count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TEST_CASE("shrinking leaves exactly the items that a failure needs, in order") {
  test::check_property([](const std::vector<bool>& is_needed) {
    const std::vector<int> items = first_numbers(is_needed.size());
    std::vector<int> needed = items;
    std::erase_if(needed, [&](int item) { return !is_needed[item]; });
    const auto fails = [&](const std::vector<int>& candidate) {
      return std::includes(candidate.begin(), candidate.end(), needed.begin(), needed.end());
    };
    RC_ASSERT(shrink(items, 10'000, fails) == needed);
  });
}

TEST_CASE(
    "whatever the predicate says, shrinking keeps its budget and gives the last list to fail") {
  test::check_property([](const std::vector<bool>& answers) {
    std::vector<int> last_to_fail = first_numbers(*rc::gen::inRange<std::size_t>(0, 40));
    std::size_t calls = 0;
    const auto fails = [&](const std::vector<int>& candidate) {
      RC_ASSERT(calls < answers.size());
      const bool answer = answers[calls++];
      if (answer) last_to_fail = candidate;
      return answer;
    };
    const std::vector<int> shrunk = shrink(last_to_fail, answers.size(), fails);
    RC_ASSERT(shrunk == last_to_fail);
  });
}

TEST_CASE("one needed item among a thousand takes a few dozen runs") {
  const auto fails = [](const std::vector<int>& candidate) {
    return std::binary_search(candidate.begin(), candidate.end(), 617);
  };
  CHECK(shrink(first_numbers(1000), 40, fails) == std::vector{617});
}

}  // namespace
}  // namespace flowsim::testing
