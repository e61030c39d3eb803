#pragma once

#include <string>

#include "cli/manual/command_list.hpp"

namespace flowsim::cli {

/// Such as `flowsim-workload-run`.
std::string man_page_name(const std::string& path);

/// A page of section 1, in man(7).
std::string man_page(const ListedCommand& listed);

}  // namespace flowsim::cli
