#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <queue>
#include <vector>

#include "engines/engine.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::sim {

struct PendingRead {
  engine::Message message;
  /// Counts writing transactions, and in tests each partition of one.
  std::uint64_t batch;
  /// Counts published documents.
  std::uint64_t sequence;
};

/// The reads that one transform has yet to make. Its delay is constant, so they come due in order.
struct ReadQueue {
  plan::DerivationId derivation;
  std::size_t transform_index;
  const plan::Transform* transform;
  std::deque<PendingRead> reads;
  std::uint64_t reads_made = 0;
  /// It is on the calendar, or has been taken off it for the round in progress.
  bool is_listed = false;

  Instant due() const {
    ASSERT(!reads.empty());
    return reads.front().message.published + transform->read_delay;
  }
};

/// Every transform's queue, and a calendar of when each next has work. A queue that has reads is
/// on the calendar exactly once, under its first read's due time, except during a round.
class ReadQueues {
 public:
  /// A queue for each transform of the derivations that run.
  ReadQueues(const plan::Plan& plan, const plan::DerivationSet& running);

  /// In the order of derivations, then of their transforms.
  const std::vector<ReadQueue>& all() const { return queues_; }
  /// One of `all`, to be changed.
  ReadQueue& find(const ReadQueue& queue) { return queues_.at(&queue - queues_.data()); }
  const std::vector<ReadQueue*>& readers_of(plan::CollectionId id) const { return readers_[id]; }

  /// Fails at the memory limit.
  Status push(ReadQueue& queue, PendingRead&& read);
  PendingRead pop(ReadQueue& queue);

  /// Replaces `due` with the queues that have a read due by `now`, in the order of `all`. They
  /// stay off the calendar until they are put back.
  void take_due(Instant now, std::vector<ReadQueue*>& due);
  void put_back(const std::vector<ReadQueue*>& taken);

  std::optional<Instant> next_due() const {
    return calendar_.empty() ? std::nullopt : std::optional{calendar_.top().first};
  }
  std::size_t size() const { return size_; }
  std::size_t peak_size() const { return peak_size_; }

 private:
  using Appointment = std::pair<Instant, ReadQueue*>;

  std::vector<ReadQueue> queues_;
  std::vector<std::vector<ReadQueue*>> readers_;
  std::priority_queue<Appointment, std::vector<Appointment>, std::greater<>> calendar_;
  std::size_t size_ = 0;
  std::size_t peak_size_ = 0;
  MemoryAccount memory_;
};

}  // namespace flowsim::sim
