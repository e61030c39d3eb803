#pragma once

#include <span>
#include <vector>

#include "data/yaml/edit/rewrite.hpp"

namespace flowsim::testing {

/// What `expected` must become to match `actual`, asserting no more than it did of the documents
/// that stay. They pair off by `key` if every expected one spells it out, and otherwise by
/// position.
std::vector<edit::Revised> revise_expectation(std::span<const doc::Document> expected,
                                              std::span<const doc::Document> actual,
                                              const doc::Key& key);

}  // namespace flowsim::testing
