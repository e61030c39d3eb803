#include "jobs/validate/lint/derivation_facts.hpp"

#include <algorithm>

namespace flowsim::lint {
namespace {

using AccessKind = sql::Access::Kind;

/// The user's tables. A statement's accesses also name views and SQLite's own tables.
Result<Tables> list_tables(sql::Database& database) {
  const sql::Database::Unlimited unlimited{database};
  auto rows = TRY(database.prepare_own(
      "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual')"));
  Tables tables;
  while (TRY(rows.step())) {
    if (!rows.text_at(0).starts_with("sqlite_")) tables.emplace(rows.text_at(0));
  }
  return tables;
}

void add_access(const sql::Access& access, Effects& effects) {
  if (access.kind == AccessKind::Read) {
    // Without a column, the name is as the statement spells it, and may be a CTE's.
    if (!access.column.empty()) effects.reads.insert(access.name);
    return;
  }
  effects.writes.insert(access.name);
  if (access.kind == AccessKind::Insert) effects.inserts.insert(access.name);
  if (access.kind == AccessKind::Delete) effects.deletes.insert(access.name);
}

Result<StatementFacts> analyse_statement(const sqlite::Statement& statement, const Tables& tables,
                                         sql::Database& database) {
  StatementFacts facts;
  facts.compiled = &statement;
  facts.tokens = sql::tokenize(statement.text.text());
  if (statement.accesses.empty() || facts.tokens.front().is("explain")) return facts;

  facts.bytecode = TRY(sql::explain(database, statement.text.text()));
  facts.reads = facts.bytecode.tables_read();
  for (const sql::Access& access : statement.accesses) {
    if (access.kind != AccessKind::Call && tables.contains(access.name)) add_access(access, facts);
  }
  return facts;
}

void add_effects(const Effects& part, Effects& whole) {
  whole.reads.insert(part.reads.begin(), part.reads.end());
  whole.inserts.insert(part.inserts.begin(), part.inserts.end());
  whole.deletes.insert(part.deletes.begin(), part.deletes.end());
  whole.writes.insert(part.writes.begin(), part.writes.end());
}

}  // namespace

const sqlite::Parameter* StatementFacts::find_parameter(std::string_view name) const {
  const auto found = std::ranges::find(compiled->parameters, name, &sqlite::Parameter::name);
  return found == compiled->parameters.end() ? nullptr : &*found;
}

Result<DerivationFacts> analyse(const plan::Plan& plan, const plan::Derivation& derivation,
                                const sqlite::Program& program, const Limits& limits) {
  DerivationFacts facts{&plan.collections[derivation.collection], &program, limits};
  facts.database = TRY(program.open_state({.limits = limits}));
  const Tables tables = TRY(list_tables(*facts.database));
  // The program has a lambda for each transform, in order, apart from the broken ones.
  auto lambda = program.lambdas().begin();
  for (const plan::Transform& transform : derivation.transforms) {
    if (transform.spec->lambda_broken) continue;
    ASSERT(lambda != program.lambdas().end());
    TransformFacts& of_transform = facts.transforms.emplace_back();
    of_transform.compiled = &transform;
    of_transform.source = &plan.collections[transform.source];
    for (const sqlite::Statement& statement : lambda->statements) {
      of_transform.statements.push_back(TRY(analyse_statement(statement, tables, *facts.database)));
      add_effects(of_transform.statements.back(), of_transform);
    }
    facts.written.insert(of_transform.writes.begin(), of_transform.writes.end());
    ++lambda;
  }
  return facts;
}

const std::string* first_shared(const Tables& some, const Tables& others) {
  const auto found = std::find_if(some.begin(), some.end(),
                                  [&](const std::string& table) { return others.contains(table); });
  return found == some.end() ? nullptr : &*found;
}

}  // namespace flowsim::lint
