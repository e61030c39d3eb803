#pragma once

#include <vector>

#include "base/diagnostic.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::plan {

/// Whether it is a kind of derivation that only flowsim has.
bool is_extension(const spec::Derive& derive);

/// A `not-publishable` warning for each transform or binding that flowctl would be given, and that
/// reads such a derivation: in Flow its source could never exist.
std::vector<Diagnostic> find_reads_of_extensions(const Plan& plan);

}  // namespace flowsim::plan
