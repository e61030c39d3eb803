#include "sim/scheduler/read_queues.hpp"

#include <algorithm>

namespace flowsim::sim {
namespace {

std::size_t footprint_of(const PendingRead& read) {
  return sizeof read + read.message.document.footprint();
}

}  // namespace

ReadQueues::ReadQueues(const plan::Plan& plan, const plan::DerivationSet& running)
    : readers_(plan.collections.size()) {
  ASSERT(running.size() == plan.derivations.size());
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const plan::Derivation& derivation = plan.derivations[id];
    if (!running[id] || !derivation.program) continue;
    for (std::size_t index = 0; index < derivation.transforms.size(); ++index) {
      queues_.push_back({id, index, &derivation.transforms[index]});
    }
  }
  for (ReadQueue& queue : queues_) readers_[queue.transform->source].push_back(&queue);
}

Status ReadQueues::push(ReadQueue& queue, PendingRead&& read) {
  ASSERT(queue.reads.empty() || (queue.reads.back().sequence < read.sequence &&
                                 queue.reads.back().message.published <= read.message.published));
  TRY(memory_.charge(footprint_of(read)));
  queue.reads.push_back(std::move(read));
  peak_size_ = std::max(peak_size_, ++size_);
  if (!std::exchange(queue.is_listed, true)) calendar_.emplace(queue.due(), &queue);
  return {};
}

PendingRead ReadQueues::pop(ReadQueue& queue) {
  ASSERT(queue.is_listed && !queue.reads.empty());
  memory_.release(footprint_of(queue.reads.front()));
  PendingRead read = std::move(queue.reads.front());
  queue.reads.pop_front();
  ++queue.reads_made;
  --size_;
  // It has waited for a commit or a delay, and left the cache meanwhile.
  if (!queue.reads.empty()) queue.reads.front().message.document.prefetch();
  return read;
}

void ReadQueues::take_due(Instant now, std::vector<ReadQueue*>& due) {
  due.clear();
  for (; !calendar_.empty() && calendar_.top().first <= now; calendar_.pop()) {
    due.push_back(calendar_.top().second);
  }
  // They are elements of one vector, so their addresses are in its order.
  if (due.size() > 1) std::sort(due.begin(), due.end());
}

void ReadQueues::put_back(const std::vector<ReadQueue*>& taken) {
  for (ReadQueue* queue : taken) {
    queue->is_listed = !queue->reads.empty();
    if (queue->is_listed) calendar_.emplace(queue->due(), queue);
  }
}

}  // namespace flowsim::sim
