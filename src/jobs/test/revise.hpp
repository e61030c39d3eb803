#pragma once

#include <span>
#include <vector>

#include "data/yaml/edit/rewrite.hpp"

namespace flowsim::testing {

/// What `expected` must become to match `actual`, for --update. A document that stays keeps only
/// the properties that it had, with their new values, and a new one is written whole. The lists
/// pair off by `key` if every expected document has it, and otherwise by position.
std::vector<edit::Revised> revise_expectation(std::span<const doc::Document> expected,
                                              std::span<const doc::Document> actual,
                                              const doc::Key& key);

}  // namespace flowsim::testing
