#pragma once

#include <string>

#include "data/doc/value.hpp"

namespace flowsim::cli {

/// The report's page, with its style, its scripts and `data`.
std::string page_with(doc::Value data);

}  // namespace flowsim::cli
