#pragma once

#include <map>
#include <optional>

#include "jobs/preview/reduced_collection.hpp"
#include "jobs/preview/scope.hpp"
#include "jobs/preview/sink.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::preview {

/// Passes what the shown derivations publish to the sink: at each commit, or reduced at the end.
class Output final : public sim::Listener<sim::Committed> {
 public:
  /// Borrows `plan` and `sink`.
  Output(const plan::Plan& plan, const Scope& scope, bool reduced, Sink& sink);

  Status on(const sim::Committed& commit) override;
  /// Gives what was held back for reducing, and tells the sink that each derivation has ended.
  Status finish();

 private:
  Sink& sink_;
  /// Has each shown derivation, with what it has published if that is being reduced.
  std::map<plan::DerivationId, std::optional<ReducedCollection>> reducers_;
};

}  // namespace flowsim::preview
