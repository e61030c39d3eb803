#pragma once

#include "base/diagnostic.hpp"
#include "data/schema/schema.hpp"

namespace flowsim::schema {

/// What Flow requires of a collection's schema, keys and projections aside: an object at the root,
/// possible required locations, valid defaults, and `reduce` and `redact` where they can work.
void check_schema(const Schema& schema, Diagnostics& diagnostics);

/// Redaction happens on writing, so the read schema may not redact what the write schema does not.
void check_schema_pair(const Schema& write, const Schema& read, Diagnostics& diagnostics);

}  // namespace flowsim::schema
