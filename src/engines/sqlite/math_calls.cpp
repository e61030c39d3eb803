#include "engines/sqlite/math_calls.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "data/sql/analysis/bytecode.hpp"

namespace flowsim::sqlite {
namespace {

/// What SQLITE_ENABLE_MATH_FUNCTIONS adds, sorted.
constexpr auto kMathFunctions = std::to_array<std::string_view>(
    {"acos", "acosh",   "asin",    "asinh", "atan", "atan2", "atanh", "ceil", "ceiling", "cos",
     "cosh", "degrees", "exp",     "floor", "ln",   "log",   "log10", "log2", "mod",     "pi",
     "pow",  "power",   "radians", "sin",   "sinh", "sqrt",  "tan",   "tanh", "trunc"});

void report_math(std::set<std::string> called, const std::vector<sql::Access>& accesses,
                 const Location& where, Diagnostics& found) {
  for (const sql::Access& access : accesses) {
    if (access.kind == sql::Access::Kind::Call) called.insert(access.name);
  }
  for (const std::string& name : called) {
    if (!is_math_function(name)) continue;
    found.add(
        warning("not-in-flow-sqlite", where,
                fmt::format("{}() is a math function, which Flow's SQLite appears to lack", name))
            .with_hint(instead_of_math_function(name)));
  }
}

bool mentions_math(std::string_view text) {
  const auto tokens = sql::tokenize(text);
  return std::any_of(tokens.begin(), tokens.end(), [](const sql::Token& token) {
    return token.is_name() && is_math_function(to_lower(token.unquoted()));
  });
}

bool mentions_math(const Program& program) {
  for (const Migration& migration : program.migrations()) {
    if (mentions_math(migration.text)) return true;
  }
  for (const Lambda& lambda : program.lambdas()) {
    for (const Statement& statement : lambda.statements) {
      if (mentions_math(statement.text.text())) return true;
    }
  }
  return false;
}

}  // namespace

bool is_math_function(std::string_view name) {
  return std::binary_search(kMathFunctions.begin(), kMathFunctions.end(), name);
}

std::string instead_of_math_function(std::string_view name) {
  if (name == "mod") return "for integers, use the % operator";
  if (name == "floor") return "use CAST(x AS INTEGER) - (x < CAST(x AS INTEGER))";
  if (name.starts_with("ceil")) return "use CAST(x AS INTEGER) + (x > CAST(x AS INTEGER))";
  if (name == "trunc") return "use CAST(x AS INTEGER)";
  return "use plain arithmetic, or compute it downstream";
}

// Runs the migrations again, since only SQLite can tell a call of `log(x)` from a table `log (x)`.
Status warn_of_math_calls(const Program& program, const Limits& limits, Diagnostics& found) {
  if (!mentions_math(program)) return {};
  const auto database = TRY(sql::Database::open({.max_steps = limits.steps}));
  TRY(create_flow_tables(*database));
  for (const Migration& migration : program.migrations()) {
    database->start_work({});
    for (const sql::StatementText& text : migration.script) {
      std::vector<sql::Access> accesses;
      TRY(TRY(database->prepare(text, &accesses)).run());
      report_math({}, accesses, text.locate(), found);
    }
    TRY(database->commit());
  }
  for (const Lambda& lambda : program.lambdas()) {
    for (const Statement& statement : lambda.statements) {
      // SQLite cannot explain a statement that is itself an EXPLAIN.
      const auto bytecode = sql::explain(*database, statement.text.text());
      report_math(bytecode ? bytecode->functions_called() : std::set<std::string>{},
                  statement.accesses, statement.text.locate(), found);
    }
  }
  return {};
}

}  // namespace flowsim::sqlite
