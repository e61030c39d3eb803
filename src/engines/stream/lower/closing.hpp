#pragma once

#include <string_view>
#include <vector>

#include "engines/stream/lower/outline.hpp"

namespace flowsim::stream::lower {

constexpr std::string_view kTablesFile = "tables.sql";
constexpr std::string_view kArriveFile = "arrive.sql";
constexpr std::string_view kTimerFile = "timer.sql";

/// The migration and the two lambdas of the closing form.
std::vector<NewFile> closing_files(const Outline& outline, const Target& target);

}  // namespace flowsim::stream::lower
