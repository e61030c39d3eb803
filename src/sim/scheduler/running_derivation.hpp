#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/scheduler/crew.hpp"
#include "sim/scheduler/field_watch.hpp"
#include "sim/scheduler/read_queues.hpp"
#include "sim/scheduler/shard_runner.hpp"

namespace flowsim::sim {

/// A derivation within one simulation. It routes each read to a shard, and makes one transaction
/// of what its shards do: it commits those that took part, and later collects their output in the
/// order that it is to be published.
class RunningDerivation {
 public:
  /// Borrows `context` and `fields`.
  RunningDerivation(const RunContext& context, plan::DerivationId id, FieldWatch& fields);

  const engine::Traits& traits() const { return traits_; }

  /// Each of these three begins a transaction, if none is open.
  Status read(std::size_t transform, PendingRead&& pending);
  Status fire_timer();
  Status drain();
  Status commit();
  /// Appends the output of the oldest commit that has not been collected.
  Status collect(TransactionOutput& output);

  /// From now on its reads and commits go to `crew`, or with null are made at once. The crew must
  /// have finished with it before that, and its commits be collected.
  void hand_to(Crew* crew) { crew_ = crew; }
  bool is_with_crew() const {
    return crew_ != nullptr && !(in_transaction_.empty() && uncollected_.empty());
  }
  /// Whether the crew has its oldest commit ready to collect.
  bool has_commit_from_crew() const;

  std::optional<Instant> next_timer() const;
  bool holds_results() const;
  void report_windows(Diagnostics& notes, bool clock_stood_still) const;

  std::uint32_t shard_count() const { return static_cast<std::uint32_t>(shards_.size()); }
  /// The shard that owns a shuffle key, given as an array.
  std::uint32_t shard_owning(doc::Value key) const;
  /// Opens it if this is its first use.
  Result<ShardRunner*> shard(std::uint32_t index);
  Result<std::vector<sql::Database*>> state_of_open_shards();
  /// Puts a saved engine in a shard's place.
  Status resume(std::uint32_t index, const OpenFile& saved);
  /// Saves each open engine and opens it again.
  Status restart();

  std::uint64_t reads() const { return reads_; }
  /// Reads with no shuffle key go to the shards in turn. This many have.
  std::uint64_t round_robin_count() const { return round_robin_count_; }
  void set_round_robin_count(std::uint64_t count) { round_robin_count_ = count; }

 private:
  struct Shard {
    /// Made on first use: a small test reaches few of its shards.
    std::unique_ptr<ShardRunner> runner;
    bool in_transaction = false;
  };
  /// One shard's part in a committed transaction.
  struct Part {
    std::uint32_t shard;
    bool is_last;
    /// 0 unless the crew has it.
    Ticket ticket = 0;
  };

  /// Made if need be, with its engine not yet open.
  ShardRunner& runner_of(std::uint32_t index);
  std::uint32_t route(const plan::Transform& transform, doc::Value document);
  /// Makes a shard part of the open transaction.
  Result<ShardRunner*> enter(std::uint32_t index);
  Status hand_random_to(std::uint32_t index);
  void order_publication();
  /// The one shard of a derivation that has timers, once it is open.
  const ShardRunner* timed_shard() const;

  const RunContext& context_;
  plan::DerivationId id_;
  const plan::Derivation& derivation_;
  engine::Traits traits_;
  std::vector<FieldWatch::Reader> field_readers_;

  /// Null unless its shards have something to share.
  std::shared_ptr<engine::ShardGroup> group_;
  std::vector<Shard> shards_;
  Crew* crew_ = nullptr;
  std::vector<std::uint32_t> in_transaction_;
  std::deque<Part> uncollected_;
  std::uint64_t reads_ = 0;
  std::uint32_t emissions_ = 0;
  schema::Provenance last_read_;
  std::uint64_t round_robin_count_ = 0;
  /// Under `Options::shards_share_random`, the shard that drew last.
  std::uint32_t random_holder_ = 0;
  std::string packed_key_;
};

}  // namespace flowsim::sim
