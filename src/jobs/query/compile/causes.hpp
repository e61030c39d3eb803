#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jobs/query/compile/draft.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::query::compile {

/// Watches a run of a query beside its derivation for the two things that let them differ: a row
/// that the query drops as late, and one that comes after the timer of an earlier row has passed
/// it.
///
/// It tells groups apart only by the shuffle key, so with a computed key it may blame a row that
/// did no harm. Ask it only once the results are known to differ.
class CauseWatch final : public sim::Listener<sim::RowLate, sim::Read> {
 public:
  /// Borrows `draft`. `query` is the derivation that runs the query.
  CauseWatch(const Draft& draft, plan::DerivationId query) : draft_{draft}, query_{query} {}

  Status on(const sim::RowLate& late) override;
  Status on(const sim::Read& read) override;

  /// Adds the causes to `difference`, and what to do about them.
  void explain(Diagnostic& difference) const;

 private:
  struct Rows {
    std::uint64_t count = 0;
    std::string first;

    void add(const sim::Reading& reading);
  };

  const Draft& draft_;
  plan::DerivationId query_;
  Rows late_;
  Rows behind_timer_;
  /// For each shuffle key, as JSON, the latest time of a row that the timer has read.
  std::map<std::string, Instant> timed_;
};

}  // namespace flowsim::query::compile
