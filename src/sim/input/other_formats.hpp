#pragma once

#include <optional>
#include <string_view>

#include "base/diagnostic.hpp"

namespace flowsim::sim {

/// For input that could not be read as JSON. If its name or the text that it starts with suggests
/// CSV, TSV or Parquet, gives an error that says so, and how to convert it.
std::optional<Diagnostic> refuse_other_format(std::string_view name, std::string_view start);

}  // namespace flowsim::sim
