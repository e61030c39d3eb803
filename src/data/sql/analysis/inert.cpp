#include "data/sql/analysis/inert.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "data/sql/analysis/outline.hpp"

namespace flowsim::sql {
namespace {

/// Whether the token is a literal or an operator, and so means the same on every run.
bool is_constant_token(const Token& token) {
  if (token.kind == TokenKind::Parameter) return false;
  return !token.is_name() || token.is_any_of({"TRUE", "FALSE", "NULL", "NOT", "IS", "AND", "OR"});
}

/// Asks SQLite, if the condition is made of constants alone.
bool evaluates_to_false(Pieces condition, Database& database) {
  if (condition.empty()) return false;
  std::string query = "SELECT 1 WHERE";
  for (const Piece& piece : condition) {
    if (!is_constant_token(piece)) return false;
    query.append(" ").append(piece.text);
    for (const Token& token : piece.inside) {
      if (!is_constant_token(token)) return false;
      query.append(" ").append(token.text);
    }
    if (piece.is("(")) query += ")";
  }
  auto statement = database.prepare_own(query);
  if (!statement) return false;
  const auto has_row = statement->step();
  return has_row && !*has_row;
}

/// Splits at each `joint`, which is AND or OR, that is not part of a CASE or a BETWEEN.
std::vector<Pieces> split_condition(Pieces condition, std::string_view joint) {
  std::vector<Pieces> parts;
  int open_cases = 0;
  bool in_between = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at < condition.size(); ++at) {
    const Piece& piece = condition[at];
    if (piece.is("CASE")) ++open_cases;
    if (piece.is("END")) --open_cases;
    if (open_cases != 0) continue;
    if (piece.is("BETWEEN")) in_between = true;
    if (in_between && piece.is("AND")) {
      in_between = false;
      continue;
    }
    if (!piece.is(joint)) continue;
    parts.push_back(condition.subspan(start, at - start));
    start = at + 1;
  }
  parts.push_back(condition.subspan(start));
  return parts;
}

/// An OR is false if all of its sides are, and an AND if any is. So `$n > 1 AND 0` is found.
bool is_constant_false(Pieces condition, Database& database) {
  const auto is_false = [&](Pieces part) { return is_constant_false(part, database); };
  if (has_any(condition, {"SELECT"})) return false;
  if (const auto choices = split_condition(condition, "OR"); choices.size() > 1)
    return std::all_of(choices.begin(), choices.end(), is_false);
  if (const auto terms = split_condition(condition, "AND"); terms.size() > 1)
    return std::any_of(terms.begin(), terms.end(), is_false);
  if (condition.size() == 1 && condition.front().is("("))
    return is_false(outline(condition.front().inside));
  return evaluates_to_false(condition, database);
}

}  // namespace

bool is_inert(std::string_view statement, Database& database) {
  const auto tokens = tokenize(statement);
  const auto pieces = outline(tokens);
  const auto arms = split_at(until_first(pieces, {"CONFLICT", "RETURNING"}), {"UNION"});
  return std::all_of(arms.begin(), arms.end(), [&](Pieces arm) {
    const Pieces where = from_first(until_first(arm, {"EXCEPT", "INTERSECT"}), {"WHERE"});
    return !where.empty() &&
           is_constant_false(
               until_first(where.subspan(1), {"GROUP", "ORDER", "LIMIT", "WINDOW", "ON"}),
               database);
  });
}

}  // namespace flowsim::sql
