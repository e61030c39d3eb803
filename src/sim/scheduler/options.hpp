#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/limits.hpp"
#include "sim/plan/plan.hpp"
#include "sim/scheduler/choices.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::sim {

/// How the reads of one transaction are ordered.
enum class ReadOrder {
  /// By priority, then by publication, then by the transforms' order in the spec.
  Production,
  /// As Flow's test runner feeds them: by writing transaction, partition, transform, then key.
  Test,
};

struct Options {
  /// The derivations that run, of those that can.
  plan::DerivationSet running;
  std::uint32_t shards = 1;
  /// If it is set, every other derivation has one shard.
  std::optional<plan::DerivationId> only_sharded;
  std::uint64_t seed = 0;
  /// Shards take turns with one sequence of `random()`, and so draw the numbers that a single shard
  /// would. Chaos sets this, since otherwise adding shards would change every random value.
  bool shards_share_random = false;
  Limits limits;
  ReadOrder order = ReadOrder::Production;
  /// Every transaction is of one read.
  bool commits_each_read = false;
  /// Tests redact with an empty salt instead.
  bool uses_redact_salt = true;
  /// In a test that does not move the clock, a late row is most likely a mistake in the test.
  bool late_rows_fail = false;
  /// Run on each shard of a derivation, after its migrations.
  std::map<plan::DerivationId, sql::Script> seed_state;

  /// What modules start with as their state, in place of `{}`.
  std::map<plan::DerivationId, doc::Document> initial_state;
  /// Groups that were made beforehand, and so can go on from one simulation to the next.
  std::map<plan::DerivationId, std::shared_ptr<engine::ShardGroup>> groups;

  /// These must outlive the simulation. Observers hear each event in this order. Without `choices`
  /// it always takes the plain option.
  std::vector<Observer*> observers;
  Choices* choices = nullptr;

  /// A module's shards get processes of their own. That cannot follow `jobs`, since which reads a
  /// crash takes with it depends on what shares its process.
  bool spreads_shards = false;
  /// How many threads may run shards, while commits may be in flight.
  std::size_t jobs = 1;
  /// The most reads that go to those threads at a time. Only tests want fewer.
  std::size_t wave_reads = 512;

  std::uint32_t shards_of(plan::DerivationId id) const {
    return only_sharded.value_or(id) == id ? shards : 1;
  }
};

}  // namespace flowsim::sim
