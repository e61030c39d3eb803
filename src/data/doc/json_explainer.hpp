#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "data/doc/json_parser.hpp"

namespace flowsim::doc {

/// The slow parser behind JsonParser. It gets what simdjson refused, since simdjson gives no
/// position for a fault and rejects integers that Flow accepts.
std::optional<JsonFault> parse_or_explain(std::string_view text, Builder& out,
                                          std::size_t max_nesting);

}  // namespace flowsim::doc
