#include "jobs/validate/lint/lint.hpp"

#include <utility>

#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// The table's code is what --allow and the manual know a rule by, so the rule must report no
/// other.
void add_findings(const Rule& rule, Diagnostics of_rule, Diagnostics& found) {
  for (const Diagnostic& one : of_rule.all()) ASSERT(one.code == rule.code);
  found.add(std::move(of_rule));
}

void check_derivation(const DerivationFacts& facts, Diagnostics& found) {
  for (const Rule& rule : kRules) {
    if (!rule.of_derivation) continue;
    Diagnostics of_rule;
    collect(rule.of_derivation(facts, of_rule), found);
    add_findings(rule, std::move(of_rule), found);
  }
}

void check_whole_catalog(const CatalogFacts& facts, Diagnostics& found) {
  for (const Rule& rule : kRules) {
    if (!rule.of_catalog) continue;
    Diagnostics of_rule;
    rule.of_catalog(facts, of_rule);
    add_findings(rule, std::move(of_rule), found);
  }
}

}  // namespace

Diagnostics check(const plan::Plan& plan, const Limits& limits) {
  Diagnostics found;
  plan::DerivationSet stateful(plan.derivations.size());
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const plan::Derivation& derivation = plan.derivations[id];
    const sqlite::Program* program = derivation.sqlite;
    if (!program) {
      stateful[id] = derivation.program && derivation.program->traits().keeps_state;
    } else if (const auto facts = collect(analyse(plan, derivation, *program, limits), found)) {
      stateful[id] = !facts->written.empty();
      check_derivation(*facts, found);
    }
  }
  check_whole_catalog({plan, std::move(stateful)}, found);
  return found;
}

}  // namespace flowsim::lint
