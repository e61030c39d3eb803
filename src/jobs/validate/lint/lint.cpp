#include "jobs/validate/lint/lint.hpp"

#include <array>

#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

constexpr std::array kLambdaRules{check_stateful_shuffle_any, check_shuffle_mismatch,
                                  check_unfiltered_self_read, check_boolean_as_integer,
                                  check_nested_document,      check_full_scan,
                                  check_not_in_flow_sqlite,   check_insert_before_read,
                                  check_ignores_deletes,      check_reads_clock};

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
      for (const auto rule : kLambdaRules) collect(rule(*facts, found), found);
    }
  }
  for (const collection::Collection& collection : plan.collections) {
    check_conditional_without_required(collection, found);
  }
  check_ingest_reordered(plan, stateful, found);
  return found;
}

}  // namespace flowsim::lint
