#pragma once

#include <cstdint>
#include <span>

#include "sim/scheduler/options.hpp"
#include "sim/scheduler/read_queues.hpp"

namespace flowsim::sim {

/// Decides which of a derivation's reads comes next in one round. Every tie is broken here.
class Round {
 public:
  /// The round holds the reads that are due by `now` and numbered below `cutoff`.
  Round(const plan::Plan& plan, const Options& options, Instant now, std::uint64_t cutoff)
      : plan_{plan}, options_{options}, now_{now}, cutoff_{cutoff} {}

  /// The queue to read from, among those of one derivation. Null when none has a read left.
  ReadQueue* next(std::span<ReadQueue* const> queues) const;
  /// Whether the transaction ends before this read, leaving it to the next round.
  bool commits_before(const ReadQueue& queue) const;

 private:
  bool holds_read_of(const ReadQueue& queue) const;
  bool precedes(const ReadQueue& a, const ReadQueue& b) const;
  ReadQueue* choose(std::span<ReadQueue* const> queues, ReadQueue& plain) const;

  const plan::Plan& plan_;
  const Options& options_;
  Instant now_;
  std::uint64_t cutoff_;
};

}  // namespace flowsim::sim
