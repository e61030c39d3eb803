#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jobs/test/fuzz/history.hpp"
#include "jobs/test/journal.hpp"

namespace flowsim::testing {

/// A table that a delayed transform deletes from, and so is meant to empty again.
struct ExpiringTable {
  plan::DerivationId derivation;
  std::string name;
  /// The statement that deletes.
  Location where;
  std::int64_t rows_from_migrations;
};

/// What all the runs of one search share.
struct Stage {
  const plan::Plan& plan;
  std::uint64_t seed;
  Limits limits;
  std::vector<ExpiringTable> expiring;
  /// The longest that a drain may take.
  Duration longest_drain{0};

  static Result<Stage> of(const plan::Plan& plan, const plan::DerivationSet& running,
                          std::uint64_t seed, const Limits& limits);
};

/// One way to run a history.
struct Way {
  plan::DerivationSet running;
  std::uint32_t shards = 1;
  bool restarts = false;
  /// The only derivation that is sharded or restarted, if not all are.
  std::optional<plan::DerivationId> only;
  /// A transaction of one read publishes in the same order on any number of shards. So runs made
  /// this way differ only if the shards' states do, and never by a race.
  bool commits_each_read = false;
  sim::Observer* observer = nullptr;
};

/// How a run ended.
struct Played {
  struct Failure {
    plan::DerivationId derivation;
    Diagnostic cause;
  };
  struct Leftover {
    const ExpiringTable* table;
    std::int64_t rows;
  };

  /// If there is one, only `drain` means anything besides.
  std::optional<Failure> failure;
  /// How far the clock moved after the last step.
  Duration drain{0};
  /// No read was left pending.
  bool is_drained = false;
  /// Of the derived collections, and of those that they read.
  std::map<plan::CollectionId, Contents> contents;
  std::vector<Leftover> leftovers;
};

/// Runs a history as a timed test would, and then drains.
Played play(const Stage& stage, const History& history, const Way& way);

}  // namespace flowsim::testing
