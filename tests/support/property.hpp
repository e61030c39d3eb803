#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <sstream>

namespace flowsim::test {

/// Runs a RapidCheck property from a fixed seed, and fails with its shrunk counterexample.
template <typename Property>
void check_property(Property&& property, int runs = 200) {
  rc::detail::TestParams params;
  params.seed = 20240601;
  params.maxSuccess = runs;
  const auto result = rc::detail::checkTestable(std::forward<Property>(property),
                                                rc::detail::TestMetadata{}, params);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), report.str());
}

}  // namespace flowsim::test
