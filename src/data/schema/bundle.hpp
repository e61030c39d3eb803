#pragma once

#include "data/doc/document.hpp"
#include "data/schema/schema.hpp"

namespace flowsim::schema {

/// The schema as one document that needs no file: each file that it references is embedded under
/// `$defs`, with an `$id` that does not depend on where the catalog is kept. `flow://` references
/// stay as they are. The library that it was compiled from must still be alive.
doc::Document bundle(const Schema& schema);

}  // namespace flowsim::schema
