#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace flowsim::plan {

/// As `nearest` in base/suggest.hpp, for a catalog's names. It walks them as a trie, so that
/// thousands of misses among thousands of names do not take quadratic time.
std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> sorted,
                                        std::size_t limit);

/// As `did_you_mean`, but within four edits of any name, as Flow suggests.
std::string suggest_name(std::string_view name, std::span<const std::string> sorted,
                         std::string otherwise);

}  // namespace flowsim::plan
