#pragma once

#include "base/diagnostic.hpp"
#include "catalog/spec/catalog.hpp"

namespace flowsim::baseline {

/// Reports each binding of a materialization whose `backfill` has gone down. Says whether the two
/// catalogs have any materialization in common.
bool compare_materializations(const spec::Catalog& before, const spec::Catalog& after,
                              Diagnostics& found);

}  // namespace flowsim::baseline
