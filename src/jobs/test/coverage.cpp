#include "jobs/test/coverage.hpp"

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace flowsim::testing {
namespace {

Diagnostic not_measured(const spec::Name& place, const std::string& name, std::string_view reason) {
  return note("not-measured", place.where,
              fmt::format("coverage leaves out {}, which {}", name, reason));
}

}  // namespace

Status Coverage::on(const sim::Read& read) {
  covered_.emplace(read.reading.derivation, read.reading.transform, std::nullopt);
  for (const engine::StatementRun& run : read.statements) {
    if (run.rows_emitted + run.rows_changed == 0) continue;
    covered_.emplace(read.reading.derivation, read.reading.transform, run.statement);
  }
  return {};
}

std::vector<Location> Coverage::missed(const plan::Plan& plan,
                                       const plan::DerivationSet& among) const {
  std::vector<Location> places;
  for (plan::DerivationId id = 0; id < among.size(); ++id) {
    if (!among[id]) continue;
    for (const engine::CoverageUnit& unit : plan.derivations[id].program->coverage_units()) {
      if (!covered_.contains({id, unit.transform, unit.statement})) places.push_back(unit.where);
    }
  }
  return places;
}

void Coverage::tally(const plan::Plan& plan, CoverageReport& report, Diagnostics& notes) const {
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const plan::Derivation& derivation = plan.derivations[id];
    const spec::Name& kind = derivation.spec->kind;
    if (!derivation.program) {
      notes.add(not_measured(kind, derivation.name,
                             derivation.is_disabled() ? "is disabled" : "flowsim cannot run"));
      continue;
    }
    for (const spec::Transform& transform : derivation.spec->transforms) {
      if (!transform.disabled) continue;
      notes.add(not_measured(transform.name, transform.name.value, "is disabled"));
    }
    const std::vector<engine::CoverageUnit> units = derivation.program->coverage_units();
    if (units.empty()) notes.add(not_measured(kind, derivation.name, "has no statement to count"));
    for (const engine::CoverageUnit& unit : units) {
      if (covered_.contains({id, unit.transform, unit.statement})) {
        ++report.covered;
      } else {
        report.missed.push_back(unit.where);
      }
    }
  }
}

}  // namespace flowsim::testing
