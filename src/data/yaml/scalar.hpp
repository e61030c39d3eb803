#pragma once

#include <string_view>

#include "base/result.hpp"
#include "data/doc/document.hpp"

namespace flowsim::yaml {

/// The null, boolean or number that an unquoted scalar spells for Flow, or an absent value if it
/// is a string: `yes`, `017` and `1_000` are. A failure has no location.
Result<doc::Document> type_plain_scalar(std::string_view text);
/// Likewise under a standard tag, given without its `!!`.
Result<doc::Document> type_tagged_scalar(std::string_view text, std::string_view tag);

}  // namespace flowsim::yaml
