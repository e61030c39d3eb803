#include "data/sql/analysis/result_rows.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "base/text.hpp"
#include "data/sql/analysis/aggregates.hpp"

namespace flowsim::sql {
namespace {

/// For each CTE in scope, by its name in lower case: whether it always has a row.
using Ctes = std::map<std::string, bool>;

bool always_has_row(Tokens tokens, Ctes ctes);

bool is_subquery(const Piece& piece) {
  if (piece.inside.empty()) return false;
  const Token& first = piece.inside.front();
  return first.is("select") || first.is("with") || first.is("values");
}

/// Whether the clause is its keyword and one such literal, as in `WHERE true` or `LIMIT 5`.
bool is_positive_literal(Pieces clause) {
  return clause.size() == 2 &&
         (clause[1].is("true") || parse_number<int>(clause[1].text).value_or(0) > 0);
}

/// Whether `name(…)` starts `call` and folds all rows into one.
bool is_aggregate(Pieces call) {
  // A FILTER (…) may come between the arguments and an OVER, which keeps a row for each row.
  const bool has_filter = call.size() > 3 && call[2].is("filter");
  const Pieces rest = call.subspan(has_filter ? 4 : 2);
  if (!rest.empty() && rest.front().is("over")) return false;
  const std::size_t arguments = split_at(outline(call[1].inside), {","}).size();
  return is_aggregate_function(to_lower(call[0].text), arguments);
}

bool has_aggregate(Pieces list) {
  for (std::size_t at = 0; at < list.size(); ++at) {
    if (!list[at].is("(") || is_subquery(list[at])) continue;
    if (at > 0 && is_aggregate(list.subspan(at - 1))) return true;
    if (has_aggregate(outline(list[at].inside))) return true;
  }
  return false;
}

/// `sources` is what follows FROM. A left join keeps every row to its left.
bool sources_have_row(Pieces sources, const Ctes& ctes) {
  bool is_optional = false;
  for (const Pieces source : split_at(sources, {",", "join"})) {
    if (!is_optional) {
      if (source.empty() || has_any(source, {"on", "using", "natural"})) return false;
      const auto cte = ctes.find(to_lower(source.front().unquoted()));
      const bool has_row = is_subquery(source.front()) ? always_has_row(source.front().inside, ctes)
                                                       : cte != ctes.end() && cte->second;
      if (!has_row) return false;
    }
    is_optional = has_any(source, {"left"});
  }
  return true;
}

bool select_has_row(Pieces select, const Ctes& ctes) {
  if (!has_any(select, {"select"})) return has_any(select, {"values"});
  if (has_any(select, {"having"})) return false;
  // Without a GROUP BY, an aggregate gives one row even of no rows.
  if (!has_any(select, {"group"}) && has_aggregate(select_list(select))) return true;
  select = until_first(select, {"group", "order", "limit"});
  const Pieces where = from_first(select, {"where"});
  if (!where.empty() && !is_positive_literal(where)) return false;
  const Pieces from = from_first(until_first(select, {"where"}), {"from"});
  return from.empty() || sources_have_row(from.subspan(1), ctes);
}

/// Reads the CTEs at the start of `pieces`, and gives the rest.
Pieces take_ctes(Pieces pieces, Ctes& ctes) {
  if (pieces.size() < 2 || !pieces.front().is("with")) return pieces;
  if (pieces[1].is("recursive")) pieces = pieces.subspan(1);
  do {
    const Pieces body = from_first(from_first(pieces, {"as"}), {"("});
    if (body.empty()) return {};
    const std::string name = to_lower(pieces[1].unquoted());
    // A recursive CTE names itself, and that proves nothing.
    ctes[name] = false;
    ctes[name] = always_has_row(body.front().inside, ctes);
    pieces = body.subspan(1);
  } while (!pieces.empty() && pieces.front().is(","));
  return pieces;
}

/// True only where the text proves it, whatever the document and the tables hold.
bool always_has_row(Tokens tokens, Ctes ctes) {
  const std::vector<Piece> whole = outline(tokens);
  Pieces pieces = take_ctes(whole, ctes);
  if (pieces.empty()) return false;
  if (pieces.front().is("insert") || pieces.front().is("replace")) {
    const Pieces upsert = from_first(pieces, {"conflict"});
    if (has_any(pieces, {"ignore"}) || has_any(upsert, {"nothing", "where"})) return false;
    pieces = until_first(pieces.first(pieces.size() - upsert.size()), {"returning"});
    // Drop the ON of ON CONFLICT, which would be taken for the condition of a join.
    if (!upsert.empty()) pieces = pieces.first(pieces.size() - 1);
  } else if (!pieces.front().is("select") && !pieces.front().is("values")) {
    return false;
  }
  const Pieces limit = from_first(pieces, {"limit"});
  if (!limit.empty() && !is_positive_literal(limit)) return false;
  if (has_any(pieces, {"except", "intersect"})) return false;
  const auto selects = split_at(pieces, {"union"});
  return std::any_of(selects.begin(), selects.end(),
                     [&](Pieces select) { return select_has_row(select, ctes); });
}

}  // namespace

bool always_gives_row(Tokens statement) { return always_has_row(statement, {}); }

bool orders_its_rows(std::string_view query) {
  const auto tokens = tokenize(query);
  // An ORDER BY in parentheses is that of a subquery, a window or an aggregate.
  return has_any(outline(tokens), {"order"});
}

}  // namespace flowsim::sql
