#pragma once

#include <string>
#include <vector>

#include "sim/plan/plan.hpp"

namespace flowsim::author {

/// A definition for a collection that `plan` only names, as one entry of `collections` in block
/// style. It accepts `documents` and what the tests ingest, and has every field that is read.
Result<std::string> write_stand_in(const plan::Plan& plan, plan::CollectionId id,
                                   const std::vector<doc::Document>& documents,
                                   Diagnostics& warnings);

}  // namespace flowsim::author
