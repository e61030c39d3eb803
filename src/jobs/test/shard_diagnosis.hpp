#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/scheduler/events.hpp"

namespace flowsim::testing {

/// Records where each read ran and what it did, to tell why a test fails on several shards.
class ShardDiagnosis final : public sim::Listener<sim::Read, sim::Committed> {
 public:
  /// Follows only the derivations in `scope`.
  ShardDiagnosis(const plan::Plan& plan, plan::DerivationSet scope)
      : plan_{plan}, scope_{std::move(scope)} {}

  Status on(const sim::Read& read) override;
  Status on(const sim::Committed& commit) override;

  /// Describes the first read that did something else than it did on one shard, and names the
  /// earlier read whose rows it probably missed.
  std::string explain(const ShardDiagnosis& on_one_shard) const;

 private:
  struct Reading {
    plan::DerivationId derivation;
    std::size_t transform;
    std::uint32_t shard;
    std::string origin;
    /// Without its stamp, and as JSON.
    doc::Document fields;
    std::string document;
    std::uint64_t rows_changed;
    std::uint64_t documents_emitted;
  };

  /// Of the earlier reads that wrote on another shard, the one whose document is most like this.
  const Reading* writer_elsewhere(const Reading& reading) const;
  const std::string& transform_of(const Reading& reading) const;

  const plan::Plan& plan_;
  plan::DerivationSet scope_;
  std::vector<Reading> readings_;
  /// A hash of all that each derivation published for each origin.
  std::map<std::pair<plan::DerivationId, std::string>, std::size_t> published_;
};

}  // namespace flowsim::testing
