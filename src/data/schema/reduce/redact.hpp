#pragma once

#include <string_view>

#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "data/schema/validate/validator.hpp"

namespace flowsim::schema {

/// Clears `out`, and packs the annotated document into it with its `redact` annotations applied.
/// A failure is a `redaction-failed` without a location.
Status redact(const Annotations& annotated, std::string_view salt, doc::Builder& out);

}  // namespace flowsim::schema
