#pragma once

#include <string>
#include <string_view>

#include "cli/render/console.hpp"
#include "jobs/test/run.hpp"

/// The wording of one test's result, which the formats share.
namespace flowsim::cli {

std::string_view status_of(testing::Verdict verdict);

/// For people: a line for the test, and under it why it failed.
std::string render(const testing::TestResult& test, const Palette& palette);

/// The cause and the remarks, a line each, for formats that give the name and the place apart.
std::string full_message(const testing::TestResult& test);

}  // namespace flowsim::cli
