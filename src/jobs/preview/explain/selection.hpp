#pragma once

#include <cstddef>
#include <cstdint>
#include <set>

#include "jobs/preview/explain/recorder.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::explain {

/// Of the emissions that a commit combined into one document, a story has this many.
constexpr std::size_t kMostCombined = 20;

/// The reads and outputs that one story is made of.
struct Selection final : Focus {
  bool wants_read(const sim::Reading& reading) override { return reads.contains(reading.name()); }
  bool wants_output(const sim::OutputName& output) override { return outputs.contains(output); }
  std::uint64_t first_sequence() const override {
    return reads.empty() || !outputs_follow_reads ? 0 : reads.begin()->sequence;
  }

  std::set<sim::ReadName> reads;
  /// None, if nothing was published under the key. The reads are then those that met it.
  std::set<sim::OutputName> outputs;
  /// In that case, how many more met it before those.
  std::uint64_t unlisted_reads = 0;
  /// Each output has one of the reads in its transaction, as it need not if a timer or a module's
  /// `flush` may have made it.
  bool outputs_follow_reads = false;
};

}  // namespace flowsim::explain
