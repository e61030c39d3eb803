#include "base/suggest.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace flowsim {

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  // The work below is quadratic. Dropping the prefix that names in a catalog often share saves most
  // of it, and what is still very long is taken to be no typo.
  constexpr std::size_t kLongest = 1000;
  while (!a.empty() && !b.empty() && a.front() == b.front()) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  const auto [shorter, longer] = std::minmax({a.size(), b.size()});
  if (longer - shorter > limit || longer > kLongest) return limit + 1;

  // `row[j]` is the distance from the first `i` bytes of `a` to the first `j` of `b`. A row needs
  // only the one above it, and the one above that for swaps.
  std::vector<std::size_t> two_above(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t substitution = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, substitution});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
    // No later row can hold a smaller distance than the least of this one.
    if (*std::min_element(row.begin(), row.end()) > limit) return limit + 1;
  }
  return std::min(row.back(), limit + 1);
}

}  // namespace flowsim
