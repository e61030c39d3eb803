#pragma once

#include "sim/plan/plan.hpp"

/// Changes to a published collection that show in its text. Each is reported in the new text.
namespace flowsim::baseline {

void compare_keys(const spec::Collection& before, const spec::Collection& after,
                  Diagnostics& found);

void compare_partitions(const spec::Collection& before, const spec::Collection& after,
                        Diagnostics& found);
/// Whether every published migration is still in its place.
bool compare_migrations(const spec::Derive& before, const spec::Derive& after, Diagnostics& found);

/// `after` is the collection as it is now, which must be derived.
void compare_transforms(const plan::Derivation& before, const collection::Collection& after,
                        Diagnostics& found);

}  // namespace flowsim::baseline
