#pragma once

#include "base/result.hpp"
#include "data/doc/document.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::author {

/// The catalog as one plain Flow catalog: every file inlined, and side files and tests with
/// flowsim's own steps left out. Fails if something of flowsim's cannot be left out.
Result<doc::Document> bundle(const plan::Plan& plan);

}  // namespace flowsim::author
