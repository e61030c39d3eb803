#include "testing/coverage.hpp"

#include <algorithm>

#include "lambda/program.hpp"
#include "sql/tokenizer.hpp"

namespace flowsim::testing {
namespace {

using Tokens = std::vector<sql::Token>;

bool is_any_of(const sql::Token& token, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view word) { return token.is(word); });
}

/// The terms of the statement's own WHERE, all of which must hold. None if it has other arms.
std::vector<Tokens> where_terms(std::string_view sql) {
  std::vector<Tokens> terms;
  bool in_where = false;
  bool splits = true;
  int depth = 0;
  for (const sql::Token& token : sql::tokenize(sql)) {
    depth += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
    const bool is_outer = depth == 0;
    if (is_outer && is_any_of(token, {"UNION", "EXCEPT"})) return {};
    if (is_outer && is_any_of(token, {"CONFLICT", "RETURNING"})) break;
    if (is_outer && is_any_of(token, {"GROUP", "ORDER", "LIMIT", "WINDOW", "ON", ";"}))
      in_where = false;
    if (is_outer && in_where && is_any_of(token, {"OR", "BETWEEN", "CASE"})) splits = false;
    if (is_outer && (token.is("WHERE") || (in_where && token.is("AND")))) {
      in_where = true;
      terms.emplace_back();
    } else if (in_where) {
      terms.back().push_back(token);
    }
  }
  return splits || terms.size() == 1 ? terms : std::vector<Tokens>{};
}

bool is_constant_false(const Tokens& term, sql::Database& database) {
  std::string query = "SELECT 1 WHERE";
  for (const sql::Token& token : term) {
    const bool is_keyword = is_any_of(token, {"TRUE", "FALSE", "NULL", "NOT", "IS", "AND", "OR"});
    if (token.kind == sql::TokenKind::Parameter || (token.is_name() && !is_keyword)) return false;
    query.append(" ").append(token.text);
  }
  auto statement = database.prepare_own(query);
  if (!statement) return false;
  const auto has_row = statement->step();
  return has_row && !*has_row;
}

}  // namespace

void Coverage::after_read(const sim::Read& read, const sim::ReadEffect& effect) {
  for (const engine::StatementRun& run : effect.statements) {
    if (run.rows_emitted + run.rows_changed == 0) continue;
    covered_.emplace(read.derivation, read.transform, run.statement);
  }
}

void Coverage::tally(const plan::Plan& plan, CoverageReport& report) const {
  const auto scratch = sql::Database::open({});
  const auto is_inert = [&](const lambda::Statement& statement) {
    const auto terms = where_terms(statement.text.text());
    return scratch && std::any_of(terms.begin(), terms.end(), [&](const Tokens& term) {
             return is_constant_false(term, **scratch);
           });
  };
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const auto* program = dynamic_cast<const lambda::Program*>(plan.derivations[id].program.get());
    for (std::size_t transform = 0; program && transform < program->lambdas().size(); ++transform) {
      const auto& statements = program->lambdas()[transform].statements;
      for (std::size_t index = 0; index < statements.size(); ++index) {
        if (is_inert(statements[index])) continue;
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
