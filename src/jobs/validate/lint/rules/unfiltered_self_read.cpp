#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "data/sql/analysis/outline.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

using sql::outline;
using sql::Piece;
using sql::Pieces;
using sql::Tokens;

/// For each CTE in scope, by its name in lower case: whether it always has a row.
using Ctes = std::map<std::string, bool>;

bool always_has_row(Tokens tokens, Ctes ctes);

bool is_subquery(const Piece& piece) {
  if (piece.inside.empty()) return false;
  const sql::Token& first = piece.inside.front();
  return first.is("select") || first.is("with") || first.is("values");
}

bool is_positive_literal(Pieces clause) {
  return clause.size() == 2 &&
         (clause[1].is("true") || parse_number<int>(clause[1].text).value_or(0) > 0);
}

/// Whether `name(…)` starts `call` and folds all rows into one.
bool is_aggregate(Pieces call) {
  const Pieces name = call.first(1);
  const Pieces rest = call.subspan(call.size() > 3 && call[2].is("filter") ? 4 : 2);
  if (!rest.empty() && rest.front().is("over")) return false;
  if (has_any(name, {"min", "max"})) return !has_any(outline(call[1].inside), {","});
  return has_any(name, {"count", "sum", "total", "avg", "group_concat", "string_agg",
                        "json_group_array", "json_group_object"});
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

Status check_unfiltered_self_read(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    const spec::Source& source = transform.compiled->spec->source;
    if (transform.source != facts.collection || !source.partitions.empty()) continue;
    for (const StatementFacts& statement : transform.statements) {
      if (!statement.emits() || !always_has_row(statement.tokens, {})) continue;
      found.add(warning("unfiltered-self-read", source.collection.where,
                        fmt::format("{} reads its own output and always emits, so it never stops",
                                    transform.compiled->name))
                    .with_detail(fmt::format("the statement at {} always gives a row",
                                             statement.where().file_and_line()))
                    .with_hint("select `partitions` of the source, or give the statement a WHERE"));
      break;
    }
  }
  return {};
}

}  // namespace flowsim::lint
