#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace flowsim {

/// Optimal string alignment distance: insertions, deletions, substitutions and swaps of
/// neighbours. Any distance over `limit` is reported as `limit + 1`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);

/// The first of the candidates nearest to `name`, if one is within `limit` edits.
template <typename Range>
std::optional<std::string> nearest(std::string_view name, const Range& candidates,
                                   std::size_t limit = 4) {
  std::optional<std::string> best;
  for (const auto& candidate : candidates) {
    const std::size_t distance = edit_distance(name, candidate, limit);
    if (distance > limit) continue;
    best = std::string{candidate};
    if (distance == 0) break;
    limit = distance - 1;  // From here on, only a nearer candidate will do.
  }
  return best;
}

/// How many edits away a misspelling of this length may be.
inline std::size_t typo_limit(std::string_view name) { return name.size() < 8 ? 2 : 4; }

/// The hint that offers `name`.
inline std::string proposal(std::string_view name) {
  return "did you mean `" + std::string{name} + "`?";
}

/// A hint that proposes the nearest candidate, or `otherwise` when none is near.
template <typename Range>
std::string did_you_mean(std::string_view name, const Range& candidates,
                         std::string otherwise = {}) {
  const auto best = nearest(name, candidates, typo_limit(name));
  return best ? proposal(*best) : std::move(otherwise);
}

}  // namespace flowsim
