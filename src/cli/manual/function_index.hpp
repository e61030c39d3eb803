#pragma once

#include <string>

namespace flowsim::cli {

/// The text of docs/stream-functions.md, from the table of stream SQL's functions.
std::string function_index_page();

}  // namespace flowsim::cli
