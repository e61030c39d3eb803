#pragma once

#include <string>

#include "base/files.hpp"
#include "sim/plan/plan.hpp"

/// A catalog can be sound by itself and still break the one that is running: Flow keeps a
/// derivation's state and its place in each source when it is published again. The baseline is that
/// running catalog. changes.hpp compares the texts of two collections, schema_changes.hpp their
/// schemas, and bindings.hpp two materializations. migration_trial.hpp runs new migrations on the
/// state that the baseline's own tests build.
namespace flowsim::baseline {

/// What would go wrong on publishing `plan`, which may have errors, over the catalog that
/// `baseline` names: a path among `files`, or `git:REF` for the plan's own catalog at that commit.
Diagnostics compare_with_baseline(const FileSource& files, const plan::Plan& plan,
                                  const std::string& baseline, const Limits& limits);

}  // namespace flowsim::baseline
