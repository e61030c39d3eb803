#include "jobs/preview/explain/record.hpp"

#include <algorithm>

namespace flowsim::explain {

std::vector<Index> Record::reads_before(Index read) const {
  std::vector<Index> earlier;
  for (auto at = reads[read].previous; at && earlier.size() < kMostEarlier;
       at = reads[*at].previous) {
    earlier.push_back(*at);
  }
  std::ranges::reverse(earlier);
  return earlier;
}

const doc::Key* own_shuffle_key(const plan::Transform& transform) {
  const bool is_any =
      transform.spec != nullptr && transform.spec->shuffle.kind == spec::Shuffle::Kind::Any;
  return transform.shuffle_key && !is_any ? &*transform.shuffle_key : nullptr;
}

}  // namespace flowsim::explain
