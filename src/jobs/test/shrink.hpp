#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "base/assert.hpp"

namespace flowsim::testing {

/// Makes a list that provokes a failure shorter, keeping its order. It tries to do without all of
/// the items, then without each half, each quarter, and so on down to each single item, and keeps
/// every removal after which `still_fails(candidate)` is true.
///
/// `items` is taken to fail, and is not tried. `still_fails` is called at most `budget` times. It
/// decides what counts as the same failure. If it takes the candidate by reference it may also
/// remove items that the run never used, which saves trying them.
///
/// If the budget lasts, and adding an item never cures a failure, every item left is needed.
template <typename Item, typename Predicate>
std::vector<Item> shrink(std::vector<Item> items, std::size_t budget,
                         const Predicate& still_fails) {
  for (std::size_t span = items.size(); span > 0; span /= 2) {
    std::size_t first = 0;
    while (first < items.size()) {
      if (budget == 0) return items;
      --budget;
      std::vector<Item> candidate = items;
      const std::size_t end = std::min(first + span, items.size());
      candidate.erase(candidate.begin() + first, candidate.begin() + end);
      if (still_fails(candidate)) {
        ASSERT(candidate.size() < items.size());
        // The items that come next have moved up to `first`.
        items = std::move(candidate);
      } else {
        first = end;
      }
    }
  }
  return items;
}

}  // namespace flowsim::testing
