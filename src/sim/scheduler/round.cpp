#include "sim/scheduler/round.hpp"

#include <fmt/core.h>

#include <tuple>

namespace flowsim::sim {
namespace {

/// Names a read by its transform and its place among that transform's reads.
std::uint64_t occasion_of(const ReadQueue& queue) {
  return queue.reads_made << 16 | queue.transform_index;
}

std::string origin_of_next(const ReadQueue& queue) {
  return queue.reads.front().message.origin.describe();
}

}  // namespace

bool Round::holds_read_of(const ReadQueue& queue) const {
  return !queue.reads.empty() && queue.reads.front().sequence < cutoff_ && queue.due() <= now_;
}

bool Round::precedes(const ReadQueue& a, const ReadQueue& b) const {
  const bool in_test = options_.order == ReadOrder::Test;
  // Flow's test runner ignores priority. Production does not, so neither may chaos.
  const bool by_priority = !in_test || options_.choices != nullptr;
  const auto rank = [&](const ReadQueue& queue) {
    const PendingRead& read = queue.reads.front();
    return std::tuple{by_priority ? -std::int64_t{queue.transform->priority} : 0,
                      in_test ? read.batch : read.sequence, queue.transform_index};
  };
  return rank(a) < rank(b);
}

ReadQueue* Round::next(std::span<ReadQueue* const> queues) const {
  ReadQueue* first = nullptr;
  for (ReadQueue* queue : queues) {
    if (holds_read_of(*queue) && (!first || precedes(*queue, *first))) first = queue;
  }
  return first && options_.choices ? choose(queues, *first) : first;
}

ReadQueue* Round::choose(std::span<ReadQueue* const> queues, ReadQueue& plain) const {
  std::vector<ReadQueue*> rivals{&plain};
  std::uint64_t reads_made = 0;
  for (ReadQueue* queue : queues) {
    reads_made += queue->reads_made;
    const bool is_equal = queue->transform->priority == plain.transform->priority;
    if (queue != &plain && is_equal && holds_read_of(*queue)) rivals.push_back(queue);
  }
  if (rivals.size() == 1) return &plain;
  const Choice choice{Choice::Kind::Interleave, plain.derivation, reads_made, rivals.size()};
  return rivals[options_.choices->choose(choice, [&](std::size_t option) {
    return fmt::format("{}'s {} reads the document from {} before {} reads the one from {}",
                       plan_.derivations[plain.derivation].name, rivals[option]->transform->name,
                       origin_of_next(*rivals[option]), plain.transform->name,
                       origin_of_next(plain));
  })];
}

bool Round::commits_before(const ReadQueue& queue) const {
  if (!options_.choices) return false;
  const Choice choice{Choice::Kind::Commit, queue.derivation, occasion_of(queue), 2};
  return 0 != options_.choices->choose(choice, [&](std::size_t) {
    return fmt::format("{} commits just before {} reads the document from {}",
                       plan_.derivations[queue.derivation].name, queue.transform->name,
                       origin_of_next(queue));
  });
}

}  // namespace flowsim::sim
