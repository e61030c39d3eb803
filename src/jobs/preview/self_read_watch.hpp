#pragma once

#include "base/diagnostic.hpp"
#include "sim/plan/plan.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::preview {

/// Watches derivations that read their own collection. Such a derivation sees its output only
/// after the transaction that made it. If several inputs share that transaction, the later ones
/// miss the effects of the earlier, which often surprises the author of a fixture.
class SelfReadWatch final : public sim::Listener<sim::Committed> {
 public:
  /// Borrows `plan`.
  explicit SelfReadWatch(const plan::Plan& plan) : plan_{plan} {}

  Status on(const sim::Committed& commit) override;
  /// Adds a note if that happened.
  void report(Diagnostics& notes) const;

 private:
  const plan::Plan& plan_;
  /// The transform by which the first derivation that it happened to reads itself.
  const plan::Transform* self_read_ = nullptr;
};

}  // namespace flowsim::preview
