#pragma once

#include "sim/plan/plan.hpp"

/// SQL that Flow accepts, but that has no statement, as a file that was never saved has none.
namespace flowsim::plan {

/// Adds the warning `empty-sql` for each.
void find_empty_lambdas(const Derivation& derivation, Diagnostics& found);
/// Adds a note for each.
void find_empty_migrations(const Derivation& derivation, Diagnostics& found);

}  // namespace flowsim::plan
