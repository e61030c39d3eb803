#pragma once

#include <string_view>
#include <vector>

#include "engines/stream/lower/outline.hpp"

namespace flowsim::stream::lower {

constexpr std::string_view kShareFile = "share.sql";

/// The one lambda of the totals form.
std::vector<NewFile> totals_files(const Outline& outline, const Target& target);

}  // namespace flowsim::stream::lower
