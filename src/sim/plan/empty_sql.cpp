#include "sim/plan/empty_sql.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "data/sql/tokenizer.hpp"

namespace flowsim::plan {
namespace {

bool has_no_statement(const MappedText& block) {
  const auto tokens = sql::tokenize(block.text());
  return std::all_of(tokens.begin(), tokens.end(),
                     [](const sql::Token& token) { return token.is(";"); });
}

}  // namespace

void find_empty_migrations(const Derivation& derivation, Diagnostics& found) {
  if (derivation.sqlite == nullptr) return;
  for (const MappedText& migration : derivation.spec->migrations()) {
    if (!has_no_statement(migration)) continue;
    found.add(note("empty-sql", migration.locate(0),
                   fmt::format("a migration of {} has no statement", derivation.name)));
  }
}

void find_empty_lambdas(const Derivation& derivation, Diagnostics& found) {
  if (derivation.sqlite == nullptr) return;
  for (const Transform& transform : derivation.transforms) {
    const auto& lambda = transform.spec->lambda;
    if (!lambda || !has_no_statement(*lambda)) continue;
    found.add(warning("empty-sql", transform.spec->lambda_where,
                      fmt::format("the lambda of {} has no statement", transform.name))
                  .with_hint("write its SQL, or disable the transform"));
  }
}

}  // namespace flowsim::plan
