#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// What SQLITE_ENABLE_MATH_FUNCTIONS adds, sorted.
constexpr auto kMathFunctions = std::to_array<std::string_view>(
    {"acos", "acosh",   "asin",    "asinh", "atan", "atan2", "atanh", "ceil", "ceiling", "cos",
     "cosh", "degrees", "exp",     "floor", "ln",   "log",   "log10", "log2", "mod",     "pi",
     "pow",  "power",   "radians", "sin",   "sinh", "sqrt",  "tan",   "tanh", "trunc"});

bool is_math(std::string_view name) {
  return std::binary_search(kMathFunctions.begin(), kMathFunctions.end(), name);
}

std::string instead_of(std::string_view name) {
  if (name == "mod") return "for integers, use the % operator";
  if (name == "floor") return "use CAST(x AS INTEGER) - (x < CAST(x AS INTEGER))";
  if (name.starts_with("ceil")) return "use CAST(x AS INTEGER) + (x > CAST(x AS INTEGER))";
  if (name == "trunc") return "use CAST(x AS INTEGER)";
  return "use plain arithmetic, or compute it downstream";
}

void report_math(std::set<std::string> called, const std::vector<sql::Access>& accesses,
                 const Location& where, Diagnostics& found) {
  for (const sql::Access& access : accesses) {
    if (access.kind == sql::Access::Kind::Call) called.insert(access.name);
  }
  for (const std::string& name : called) {
    if (!is_math(name)) continue;
    found.add(
        warning("not-in-flow-sqlite", where,
                fmt::format("{}() is a math function, which Flow's SQLite appears to lack", name))
            .with_hint(instead_of(name)));
  }
}

bool mentions_math(const sqlite::Migration& migration) {
  const auto tokens = sql::tokenize(migration.text);
  return std::any_of(tokens.begin(), tokens.end(), [](const sql::Token& token) {
    return token.is_name() && is_math(to_lower(token.unquoted()));
  });
}

/// Runs them again, since only SQLite can tell a call of `log(x)` from a table `log (x)`.
Status check_migrations(const DerivationFacts& facts, Diagnostics& found) {
  const auto& migrations = facts.program->migrations();
  if (std::none_of(migrations.begin(), migrations.end(), mentions_math)) return {};
  const auto database = TRY(sql::Database::open({.max_steps = facts.limits.steps}));
  TRY(sqlite::create_flow_tables(*database));
  for (const sqlite::Migration& migration : migrations) {
    database->start_work({});
    for (const sql::StatementText& text : migration.script) {
      std::vector<sql::Access> accesses;
      TRY(TRY(database->prepare(text, &accesses)).run());
      report_math({}, accesses, text.locate(), found);
    }
    TRY(database->commit());
  }
  return {};
}

}  // namespace

Status check_not_in_flow_sqlite(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    for (const StatementFacts& statement : transform.statements) {
      report_math(statement.bytecode.functions_called(), statement.compiled->accesses,
                  statement.where(), found);
    }
  }
  return check_migrations(facts, found);
}

}  // namespace flowsim::lint
