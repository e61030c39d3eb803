#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "sim/scheduler/events.hpp"

namespace flowsim::testing {

struct CoverageReport {
  std::size_t covered = 0;
  /// The statements that could have had an effect, and never did.
  std::vector<Location> missed;

  std::size_t total() const { return covered + missed.size(); }
};

/// Which transforms have read a document, and which statements have emitted or changed a row.
class Coverage final : public sim::Listener<sim::Read> {
 public:
  Status on(const sim::Read& read) override;

  /// Adds what another run of the same plan covered.
  void merge(const Coverage& other) {
    covered_.insert(other.covered_.begin(), other.covered_.end());
  }
  /// Adds the units of the plan's programs to `report`, and notes what has none to add.
  void tally(const plan::Plan& plan, CoverageReport& report, Diagnostics& notes) const;
  /// The statements of some derivations that never had an effect.
  std::vector<Location> missed(const plan::Plan& plan, const plan::DerivationSet& among) const;

 private:
  /// Derivation, transform and any statement.
  std::set<std::tuple<plan::DerivationId, std::size_t, std::optional<std::size_t>>> covered_;
};

}  // namespace flowsim::testing
