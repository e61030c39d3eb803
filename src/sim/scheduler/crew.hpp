#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/strands.hpp"
#include "sim/scheduler/batch.hpp"

namespace flowsim::sim {

/// Runs shards side by side, while the scheduler goes on ahead of them.
///
/// The scheduler gives it reads and commits, in the order that it would have made them itself, and
/// each gets the next *ticket*. A few hundred make a *wave*, which has a batch for each shard. The
/// batches run on any thread, but waves are *retired* in order, on the scheduler's. Only then does
/// anything that a shard did reach the rest of the simulation: its output, its failure, and the
/// memory that it took.
///
/// Where waves begin and when they are retired never depends on which threads were quick, or on
/// how many there are. With one job the same waves run, each as it is retired. So nothing that a
/// user can see depends on --jobs.
class Crew {
 public:
  /// Borrows `options`. The shards that it is given must outlive it.
  explicit Crew(const Options& options)
      : options_{options}, strands_{std::make_unique<Strands>(options.jobs)} {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Asked before each read. The crew counts memory late, so it leaves a run that is near its limit
  /// to the scheduler, which stops at the very read that passes it. It also leaves it the first
  /// reads, which show how fast memory grows.
  bool takes_next_read();

  /// A shard must be open, and from here until `finish` or its last `collect` is the crew's alone.
  void read(ShardRunner& shard, Reading&& reading);
  /// `last_read` is where the transaction's last read came from, on any shard.
  Ticket commit(ShardRunner& shard, Instant now, const Origin& last_read);
  /// Whether `collect` would not have to wait.
  bool has_retired(Ticket ticket) const { return ticket <= retired_through_; }
  /// Appends the output of the shard's oldest commit, whose ticket this is. It fails as the first
  /// work failed, on any shard, that has no later ticket.
  Status collect(const ShardRunner& shard, Ticket ticket, TransactionOutput& output);
  /// Waits for all the work, and gives its first failure.
  Status finish();

 private:
  struct Lane;
  /// One shard's share of a wave.
  struct Share {
    Lane* lane = nullptr;
    Batch batch;
    /// What the rest of the simulation held when the wave was sent.
    std::int64_t memory_elsewhere = 0;
    std::int64_t memory_after = 0;
  };
  struct Wave {
    std::vector<std::unique_ptr<Share>> shares;
    Ticket last_ticket = 0;
    std::size_t reads = 0;
    std::size_t input_bytes = 0;
    Origin last_origin;
  };
  /// The crew's notes on one shard.
  struct Lane {
    ShardRunner* shard = nullptr;
    /// Only its batches touch this, and they run one at a time.
    bool has_failed = false;
    /// Its batch in the wave being filled, and how many it has that are not retired.
    Batch* filling = nullptr;
    std::size_t batches_out = 0;
    /// How much of the shard's memory the scheduler's meter has counted.
    std::int64_t memory_counted = 0;
    /// The commits that are retired and not yet collected.
    std::deque<schema::Combined> documents;
    std::deque<std::size_t> commit_sizes;
  };

  Lane& lane_of(ShardRunner& shard);
  /// Its tasks in the wave being filled.
  std::vector<Batch::Task>& tasks_of(ShardRunner& shard);
  void start_batch(Lane& lane);
  void send_wave();
  void run(Share& share);
  void retire_oldest();
  void retire(Share& share);
  void note_failure(Batch::Failure&& failure);
  Status retire_through(Ticket ticket);

  const Options& options_;
  /// What its shards tell their events to. With no observers it never changes, so threads share it.
  Audience nobody_{std::span<Observer* const>{}};
  std::unordered_map<const ShardRunner*, Lane> lanes_;
  Lane* latest_lane_ = nullptr;
  std::uint64_t reads_offered_ = 0;
  Ticket last_ticket_ = 0;
  Ticket retired_through_ = 0;
  Wave filling_;
  /// How many reads fill a wave. It starts small, since one read may give a great deal of output.
  std::size_t wave_reads_ = 1;
  std::deque<Wave> sent_;
  std::optional<Batch::Failure> failure_;
  /// Emptied shares, kept for the room that they have.
  std::vector<std::unique_ptr<Share>> spare_;
  std::unique_ptr<Strands> strands_;
};

}  // namespace flowsim::sim
