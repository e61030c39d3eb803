#pragma once

#include <string>
#include <vector>

#include "cli/render/console.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::cli {

/// Tells of each read on standard error.
class Trace final : public sim::Listener<sim::Read, sim::Committed> {
 public:
  Trace(const plan::Plan& plan, const plan::DerivationSet& running, Console& console);

  Status on(const sim::Read& read) override;
  Status on(const sim::Committed& commit) override;

 private:
  Console& console_;
  /// For each derivation, what each transform is called.
  std::vector<std::vector<std::string>> labels_;
  std::size_t label_width_ = 0;
  std::size_t origin_width_ = 0;
};

}  // namespace flowsim::cli
