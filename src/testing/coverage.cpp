#include "testing/coverage.hpp"

#include <algorithm>
#include <array>

#include "lambda/program.hpp"
#include "sql/outline.hpp"

namespace flowsim::testing {
namespace {

using sql::Pieces;

/// Of a condition made of literals and operators alone.
bool evaluates_to_false(Pieces condition, sql::Database& database) {
  if (condition.empty()) return false;
  std::string query = "SELECT 1 WHERE";
  const auto append = [&](const sql::Token& token) {
    query.append(" ").append(token.text);
    const std::array word{sql::Piece{token}};
    return token.kind != sql::TokenKind::Parameter &&
           (!token.is_name() || has_any(word, {"TRUE", "FALSE", "NULL", "NOT", "IS", "AND", "OR"}));
  };
  for (const sql::Piece& piece : condition) {
    if (!append(piece) || !std::all_of(piece.inside.begin(), piece.inside.end(), append))
      return false;
    if (piece.is("(")) query += ")";
  }
  auto statement = database.prepare_own(query);
  if (!statement) return false;
  const auto has_row = statement->step();
  return has_row && !*has_row;
}

bool is_constant_false(Pieces condition, sql::Database& database) {
  const auto is_false = [&](Pieces part) { return is_constant_false(part, database); };
  if (has_any(condition, {"CASE", "SELECT"})) return false;
  if (const auto choices = split_at(condition, {"OR"}); choices.size() > 1)
    return std::all_of(choices.begin(), choices.end(), is_false);
  if (const auto terms = split_at(condition, {"AND"}); terms.size() > 1) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (is_false(terms[i])) return true;
      if (has_any(terms[i], {"BETWEEN"})) ++i;  // The next AND is its own.
    }
    return false;
  }
  if (condition.size() == 1 && condition.front().is("("))
    return is_false(sql::outline(condition.front().inside));
  return evaluates_to_false(condition, database);
}

/// Whether the statement's own WHERE, or that of each arm of its UNION, is constant false.
bool is_inert(std::string_view statement, sql::Database& database) {
  const auto tokens = sql::tokenize(statement);
  const auto pieces = sql::outline(tokens);
  const auto arms = split_at(until_first(pieces, {"CONFLICT", "RETURNING"}), {"UNION"});
  return std::all_of(arms.begin(), arms.end(), [&](Pieces arm) {
    const Pieces where = from_first(until_first(arm, {"EXCEPT", "INTERSECT"}), {"WHERE"});
    return !where.empty() &&
           is_constant_false(
               until_first(where.subspan(1), {"GROUP", "ORDER", "LIMIT", "WINDOW", "ON"}),
               database);
  });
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
  for (plan::DerivationId id = 0; id < plan.derivations.size(); ++id) {
    const auto* program = dynamic_cast<const lambda::Program*>(plan.derivations[id].program.get());
    for (std::size_t transform = 0; program && transform < program->lambdas().size(); ++transform) {
      const auto& statements = program->lambdas()[transform].statements;
      for (std::size_t index = 0; index < statements.size(); ++index) {
        if (scratch && is_inert(statements[index].text.text(), **scratch)) continue;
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
