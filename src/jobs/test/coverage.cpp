#include "jobs/test/coverage.hpp"

#include <algorithm>

#include "data/sql/analysis/outline.hpp"
#include "engines/sqlite/program.hpp"

namespace flowsim::testing {
namespace {

using sql::Pieces;

/// Of a condition made of literals and operators alone.
bool evaluates_to_false(Pieces condition, sql::Database& database) {
  if (condition.empty()) return false;
  std::string query = "SELECT 1 WHERE";
  const auto append = [&](const sql::Token& token) {
    query.append(" ").append(token.text);
    return token.kind != sql::TokenKind::Parameter &&
           (!token.is_name() ||
            token.is_any_of({"TRUE", "FALSE", "NULL", "NOT", "IS", "AND", "OR"}));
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

/// At each `joint` that is not part of a CASE or a BETWEEN.
std::vector<Pieces> split_condition(Pieces condition, std::string_view joint) {
  std::vector<Pieces> parts;
  int open_cases = 0;
  bool in_between = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < condition.size(); ++at) {
    const sql::Piece& piece = condition[at];
    open_cases += static_cast<int>(piece.is("CASE")) - static_cast<int>(piece.is("END"));
    if (open_cases != 0) continue;
    if (piece.is("BETWEEN")) in_between = true;
    if (piece.is("AND") && std::exchange(in_between, false)) continue;
    if (!piece.is(joint)) continue;
    parts.push_back(condition.subspan(start, at - start));
    start = at + 1;
  }
  parts.push_back(condition.subspan(start));
  return parts;
}

bool is_constant_false(Pieces condition, sql::Database& database) {
  const auto is_false = [&](Pieces part) { return is_constant_false(part, database); };
  if (has_any(condition, {"SELECT"})) return false;
  if (const auto choices = split_condition(condition, "OR"); choices.size() > 1)
    return std::all_of(choices.begin(), choices.end(), is_false);
  if (const auto terms = split_condition(condition, "AND"); terms.size() > 1)
    return std::any_of(terms.begin(), terms.end(), is_false);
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
