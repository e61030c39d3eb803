#pragma once

#include <vector>

#include "catalog/collection/collection.hpp"

namespace flowsim::collection {

/// The fields that every collection has, sorted.
std::vector<Projection> synthetic_projections();

/// The explicit projections of a collection whose schemas and key are compiled, and those that
/// Flow adds, sorted by field.
std::vector<Projection> compile_projections(const Collection& collection, Diagnostics& diagnostics);

}  // namespace flowsim::collection
