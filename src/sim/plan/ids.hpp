#pragma once

#include <cstddef>
#include <vector>

namespace flowsim::plan {

/// Indexes into Plan::collections and Plan::derivations.
using CollectionId = std::size_t;
using DerivationId = std::size_t;
/// A flag for each derivation.
using DerivationSet = std::vector<bool>;

}  // namespace flowsim::plan
