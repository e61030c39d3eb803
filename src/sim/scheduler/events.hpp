#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "data/schema/reduce/combiner.hpp"
#include "engines/engine.hpp"
#include "sim/plan/plan.hpp"

namespace flowsim::sim {

/// One transform reading one document.
struct Read {
  plan::DerivationId derivation;
  std::size_t transform;
  std::uint32_t shard;
  const engine::Message& message;
  Instant now;
};

struct ReadEffect {
  std::uint64_t documents_emitted = 0;
  std::span<const engine::StatementRun> statements;

  std::uint64_t rows_changed() const {
    std::uint64_t changed = 0;
    for (const engine::StatementRun& run : statements) changed += run.rows_changed;
    return changed;
  }
};

struct Commit {
  plan::DerivationId derivation;
  /// By shard, then by key, with the UUID placeholder. There may be none.
  std::span<const schema::Combined> documents;
  /// How many documents it read of other collections than its own.
  std::size_t outside_reads;
};

/// Hears what a simulation does.
class Observer {
 public:
  virtual ~Observer() = default;

  /// A failure ends the run.
  virtual Status on_commit(const Commit&) { return {}; }

  /// Whether it wants to hear of each document, from outside or derived, as it is published.
  virtual bool watches_publications() const { return false; }
  virtual Status on_publish(plan::CollectionId, doc::Value, Instant) { return {}; }

  /// Whether it wants the next three, which slow each read a little.
  virtual bool watches_reads() const { return false; }
  virtual void before_read(const Read&) {}
  virtual void after_read(const Read&, const ReadEffect&) {}
  /// A stream derivation emitted this many documents outside any read: at a timer, a commit or a
  /// drain.
  virtual void after_windows(plan::DerivationId, Instant, std::uint64_t) {}
};

}  // namespace flowsim::sim
