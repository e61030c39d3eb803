#include "cli/commands/preview/trace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace flowsim::cli {

Trace::Trace(const plan::Plan& plan, const plan::DerivationSet& running, Console& console)
    : console_{console}, labels_(plan.derivations.size()) {
  const bool runs_many = std::count(running.begin(), running.end(), true) > 1;
  for (plan::DerivationId id = 0; id < running.size(); ++id) {
    if (!running[id]) continue;
    const plan::Derivation& derivation = plan.derivations[id];
    for (const plan::Transform& transform : derivation.transforms) {
      labels_[id].push_back(runs_many ? derivation.name + " " + transform.name : transform.name);
      label_width_ = std::max(label_width_, labels_[id].back().size());
    }
  }
}

Status Trace::on(const sim::Read& read) {
  const std::string origin = printable_line(read.reading.message.origin.describe());
  origin_width_ = std::max(origin_width_, origin.size());
  console_.tell(fmt::format("{}  shard {}  {:{}}  {:{}}  changed {}  emitted {}\n",
                            format_instant(read.reading.now), read.reading.shard,
                            labels_[read.reading.derivation][read.reading.transform], label_width_,
                            origin, origin_width_, read.rows_changed(), read.documents_emitted));
  return {};
}

Status Trace::on(const sim::Committed& commit) {
  if (commit.unprompted == 0) return {};
  console_.tell(fmt::format("{}  shard 0  {:{}}  {:{}}  changed 0  emitted {}\n",
                            format_instant(commit.now), labels_[commit.derivation].front(),
                            label_width_, "windows", origin_width_, commit.unprompted));
  return {};
}

}  // namespace flowsim::cli
