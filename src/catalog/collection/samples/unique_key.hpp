#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "data/doc/pointer.hpp"

namespace flowsim::collection {

/// A document that a stand-in must accept.
struct Sample {
  doc::Document document;
  /// 0 for the fixtures, and another number for each step that ingests.
  std::size_t batch = 0;
};

bool is_in_all(const doc::Pointer& pointer, std::span<const Sample> samples);

/// A short key that tells the fixtures' documents apart, and as far as it can those of each other
/// batch. Fields that every document has come first, then names like `id`. Nothing under `_meta`
/// is used. Empty if there is none.
///
/// If the fixtures are a change log, whose documents have `_meta/op`, the key tells its rows apart
/// instead, and repeats in their updates and deletions.
std::vector<doc::Pointer> choose_key(std::vector<doc::Pointer> candidates,
                                     std::span<const Sample> samples);

}  // namespace flowsim::collection
