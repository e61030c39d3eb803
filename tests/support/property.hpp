#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "base/text.hpp"

namespace flowsim::test {

/// Fixed, so that a run can be repeated, unless FLOWSIM_TEST_SEED gives another to explore with.
inline std::uint64_t property_seed() {
  const char* given = std::getenv("FLOWSIM_TEST_SEED");
  if (given == nullptr) return 20240601;
  const auto seed = parse_number<std::uint64_t>(given);
  REQUIRE_MESSAGE(seed.has_value(), "FLOWSIM_TEST_SEED must be a whole number");
  return *seed;
}

/// Within a property: any number from 0 up to `limit`, however small the case being tried.
inline int any_below(int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); }

/// Runs a RapidCheck property from that seed, and fails with its shrunk counterexample.
template <typename Property>
void check_property(Property&& property, int runs = 200) {
  rc::detail::TestParams params;
  params.seed = property_seed();
  params.maxSuccess = runs;
  const auto result = rc::detail::checkTestable(std::forward<Property>(property),
                                                rc::detail::TestMetadata{}, params);
  std::ostringstream report;
  report << "With FLOWSIM_TEST_SEED=" << params.seed << ": ";
  rc::detail::printResultMessage(result, report);
  CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), report.str());
}

}  // namespace flowsim::test
