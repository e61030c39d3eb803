#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <vector>

#include "sim/scheduler/events.hpp"
#include "sim/scheduler/first_warnings.hpp"

namespace flowsim::testing {

/// Keeps what modules print during one test, to be shown if it fails.
class ModuleLogs final : public sim::Listener<sim::Logged> {
 public:
  /// Borrows `plan`.
  explicit ModuleLogs(const plan::Plan& plan) : plan_{plan} {}

  Status on(const sim::Logged& logged) override;

  /// The last of them, each after its derivation's name.
  std::vector<std::string> lines() const;
  /// For each derivation, its first printing that Flow would not survive.
  const Diagnostics& warnings() const { return warnings_; }

 private:
  const plan::Plan& plan_;
  std::deque<std::string> lines_;
  std::size_t dropped_ = 0;
  sim::FirstWarnings first_warnings_;
  Diagnostics warnings_;
};

}  // namespace flowsim::testing
