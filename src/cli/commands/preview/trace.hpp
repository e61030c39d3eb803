#pragma once

#include <string>
#include <vector>

#include "cli/render/console.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::cli {

/// Tells of each read on standard error.
class Trace final : public sim::Observer {
 public:
  Trace(const plan::Plan& plan, const plan::DerivationSet& running, Console& console);

  bool watches_reads() const override { return true; }
  void after_read(const sim::Read& read, const sim::ReadEffect& effect) override;
  void after_windows(plan::DerivationId id, Instant now, std::uint64_t emitted) override;

 private:
  Console& console_;
  /// For each derivation, what each transform is called.
  std::vector<std::vector<std::string>> labels_;
  std::size_t label_width_ = 0;
  std::size_t origin_width_ = 0;
};

}  // namespace flowsim::cli
