#include "jobs/test/coverage.hpp"

namespace flowsim::testing {

Status Coverage::on(const sim::Read& read) {
  covered_.emplace(read.reading.derivation, read.reading.transform, std::nullopt);
  for (const engine::StatementRun& run : read.statements) {
    if (run.rows_emitted + run.rows_changed == 0) continue;
    covered_.emplace(read.reading.derivation, read.reading.transform, run.statement);
  }
  return {};
}

void Coverage::tally(const plan::Plan& plan, CoverageReport& report) const {
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const auto& program = plan.derivations[id].program;
    if (!program) continue;
    for (const engine::CoverageUnit& unit : program->coverage_units()) {
      if (covered_.contains({id, unit.transform, unit.statement})) {
        ++report.covered;
      } else {
        report.missed.push_back(unit.where);
      }
    }
  }
}

}  // namespace flowsim::testing
