#include "jobs/test/coverage.hpp"

#include "data/sql/analysis/inert.hpp"
#include "engines/sqlite/program.hpp"

namespace flowsim::testing {

Status Coverage::on(const sim::Read& read) {
  for (const engine::StatementRun& run : read.statements) {
    if (run.rows_emitted + run.rows_changed == 0) continue;
    covered_.emplace(read.reading.derivation, read.reading.transform, run.statement);
  }
  return {};
}

void Coverage::tally(const plan::Plan& plan, CoverageReport& report) const {
  const auto scratch = sql::Database::open({});
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const sqlite::Program* program = plan.derivations[id].sqlite;
    for (std::size_t transform = 0; program && transform < program->lambdas().size(); ++transform) {
      const auto& statements = program->lambdas()[transform].statements;
      for (std::size_t index = 0; index < statements.size(); ++index) {
        if (scratch && sql::is_inert(statements[index].text.text(), **scratch)) continue;
        if (covered_.contains({id, transform, index})) {
          ++report.covered;
        } else {
          report.missed.push_back(statements[index].text.locate());
        }
      }
    }
  }
}

}  // namespace flowsim::testing
