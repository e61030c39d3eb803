#include "data/sql/analysis/outline.hpp"

namespace flowsim::sql {

std::vector<Piece> outline(Tokens tokens) {
  std::vector<Piece> pieces;
  std::size_t depth = 0;
  std::size_t start = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (depth == 0 && !token.is(";")) {
      pieces.push_back({token});
      start = at + 1;
    }
    if (token.is("(")) ++depth;
    if (token.is(")") && --depth == 0) pieces.back().inside = tokens.subspan(start, at - start);
  }
  return pieces;
}

Pieces from_first(Pieces pieces, Words words) {
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    // The FROM of `IS DISTINCT FROM` starts no clause.
    const bool is_operator = at > 0 && pieces[at].is("from") && pieces[at - 1].is("distinct");
    if (!is_operator && pieces[at].is_any_of(words)) return pieces.subspan(at);
  }
  return {};
}

Pieces until_first(Pieces pieces, Words words) {
  return pieces.first(pieces.size() - from_first(pieces, words).size());
}

std::vector<Pieces> split_at(Pieces pieces, Words words) {
  std::vector<Pieces> parts{until_first(pieces, words)};
  while (parts.back().size() < pieces.size()) {
    pieces = pieces.subspan(parts.back().size() + 1);
    parts.push_back(until_first(pieces, words));
  }
  return parts;
}

Pieces select_list(Pieces pieces) {
  const Pieces select = from_first(pieces, {"select"});
  if (select.empty()) return {};
  return until_first(select.subspan(1), {"from", "where", "group", "having", "order", "limit",
                                         "union", "except", "intersect"});
}

}  // namespace flowsim::sql
