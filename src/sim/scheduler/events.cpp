#include "sim/scheduler/events.hpp"

#include <algorithm>
#include <limits>

namespace flowsim::sim {

void Audience::seat() {
  wanted_.reset();
  by_kind_ = {};
  allows_commits_in_flight_ = true;
  wants_detail_ = false;
  next_awaited_ = std::numeric_limits<std::uint64_t>::max();
  for (Observer* observer : observers_) {
    if (!observer->is_listening()) continue;
    if (observer->first_sequence() > reached_) {
      next_awaited_ = std::min(next_awaited_, observer->first_sequence());
      continue;
    }
    EventSet wanted = observer->wanted();
    wanted_ |= wanted;
    for (std::size_t kind = 0; kind < kEventKinds; ++kind) {
      if (wanted[kind]) by_kind_[kind].push_back(observer);
    }
    const bool wants_detail =
        wanted.reset(kind_index<Committed>()).reset(kind_index<Logged>()).any();
    if (wants_detail) wants_detail_ = true;
    if (wants_detail && !observer->allows_commits_in_flight()) allows_commits_in_flight_ = false;
  }
}

}  // namespace flowsim::sim
