#pragma once

#include <string>
#include <string_view>

#include "base/codes.hpp"

/// The table of diagnostic codes, as `flowsim help` and the manual show it.
namespace flowsim::cli {

/// The word after `flowsim help` that asks for `list_codes`.
constexpr std::string_view kCodesTopic = "codes";

/// What `flowsim help CODE` prints.
std::string explain_code(const Code& code);

/// Every code's name, by topic.
std::string list_codes();

/// The text of docs/codes.md.
std::string code_index_page();

}  // namespace flowsim::cli
