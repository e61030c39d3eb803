#pragma once

#include "base/diagnostic.hpp"
#include "catalog/collection/collection.hpp"

namespace flowsim::baseline {

/// Warns of each place where the documents that `before` allowed would fail the read schema of
/// `after`, by a type, a listed value or a `required`, or would reduce in another way. A property
/// that `before` did not describe is taken to be absent from them.
void compare_schemas(const collection::Collection& before, const collection::Collection& after,
                     Diagnostics& found);

/// A `sum` or `append` that may apply to some document, even under a condition. Null if none.
const schema::Reduction* find_accumulation(const schema::Schema& schema);

}  // namespace flowsim::baseline
