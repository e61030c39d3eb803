#pragma once

#include <span>
#include <vector>

#include "jobs/test/diff.hpp"

namespace flowsim::testing {

/// Reorders rows that have no one right order. If each can be paired with an expected row that it
/// matches, each ends at the position of its pair. If not, the rows without a pair fill the gaps,
/// so that a diff shows only those. It takes time in step with the rows, in all but contrived
/// cases.
void align_rows(const Differ& differ, std::span<const doc::Document> expected,
                std::vector<doc::Document>& actual);

}  // namespace flowsim::testing
