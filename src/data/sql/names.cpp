#include "data/sql/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>

#include "base/text.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::sql {
namespace {

bool has_double_quotes(const Token& token) {
  return token.kind == TokenKind::QuotedName && token.text.starts_with('"');
}

std::string in_backticks(const Token& name) {
  return '`' + replace_all(name.unquoted(), "`", "``") + '`';
}

/// `sql` with `text` in place of the tokens from `first` to `last`.
std::string with_replaced(std::string_view sql, const Token& first, const Token& last,
                          std::string_view text) {
  return fmt::format("{} {} {}", sql.substr(0, first.offset), text, sql.substr(last.end()));
}

bool is_rowid(const Token& token) {
  const std::string name = token.is_name() ? to_lower(token.unquoted()) : "";
  return name == "rowid" || name == "oid" || name == "_rowid_";
}

/// The instructions that `sql` compiles to, as text. Empty if it does not compile.
std::string listing_of(Database& database, std::string_view sql) {
  auto listing = database.prepare_own(fmt::format("EXPLAIN {}", sql));
  std::string text;
  while (listing) {
    const Result<bool> has_row = listing->step();
    if (!has_row || !*has_row) break;
    for (int column = 1; column <= 4; ++column) text.append(listing->text_at(column)).append(" ");
  }
  return text;
}

/// How many times `sql` reads a column of a real table. Nothing if it does not compile.
std::optional<std::ptrdiff_t> count_table_reads(std::string_view sql, AccessProbe accesses_of,
                                                const std::vector<std::string>& views) {
  const auto accesses = accesses_of(sql);
  if (!accesses) return std::nullopt;
  return std::count_if(accesses->begin(), accesses->end(), [&](const Access& access) {
    return access.kind == Access::Kind::Read && !access.column.empty() &&
           std::find(views.begin(), views.end(), access.name) == views.end();
  });
}

Result<std::vector<std::string>> view_names(Database& database) {
  auto listed = TRY(database.prepare_own("SELECT name FROM pragma_table_list WHERE type = 'view'"));
  std::vector<std::string> names;
  while (TRY(listed.step())) names.emplace_back(listed.text_at(0));
  return names;
}

/// The part of a statement whose names SQLite can resolve now. Of a CREATE, that is the SELECT
/// that a view or a table is made from, if there is one.
std::optional<StatementText> part_that_reads(const StatementText& statement) {
  const std::vector<Token> tokens = tokenize(statement.text());
  if (tokens.empty() || tokens.front().is_any_of({"pragma", "alter", "explain"}))
    return std::nullopt;
  if (!tokens.front().is("create")) return statement;
  for (std::size_t at = 1; at + 1 < tokens.size() && !tokens[at].is("trigger"); ++at) {
    if (!tokens[at].is("as") || !tokens[at + 1].is_any_of({"select", "with"})) continue;
    const std::size_t start = tokens[at].end();
    return StatementText{statement.block, statement.offset + start, statement.length - start};
  }
  return std::nullopt;
}

}  // namespace

std::string with_strict_quotes(std::string_view sql) {
  std::string strict;
  std::size_t copied = 0;
  for (const Token& token : tokenize(sql)) {
    if (!has_double_quotes(token)) continue;
    strict.append(sql.substr(copied, token.offset - copied)).append(in_backticks(token));
    copied = token.end();
  }
  return strict.append(sql.substr(copied));
}

// SQLite has a switch for this, but it would also break the views that migrations made, in which
// Flow lets double quotes make a string.
Status check_quoted_names(Database& database, const StatementText& statement) {
  const std::string_view sql = statement.text();
  if (database.prepare_own(with_strict_quotes(sql))) return {};
  for (const Token& token : tokenize(sql)) {
    if (!has_double_quotes(token)) continue;
    if (database.prepare_own(with_replaced(sql, token, token, in_backticks(token)))) continue;
    return error("sql-error", statement.locate(token.offset),
                 fmt::format("no such column: {}", abbreviate(token.unquoted())))
        .with_hint("check its spelling; a string is written in single quotes");
  }
  return {};
}

// A name is the rowid of a subquery or view if it is neither of these:
// - a table's, in which case NULL in its place saves a read of that table;
// - a column or alias that is really called so, in which case another spelling of rowid in its
//   place compiles to something else.
Status check_rowids(Database& database, const StatementText& statement, AccessProbe accesses_of) {
  const std::optional<StatementText> part = part_that_reads(statement);
  if (!part) return {};
  const std::string_view sql = part->text();
  const std::vector<Token> tokens = tokenize(sql);
  if (std::none_of(tokens.begin(), tokens.end(), is_rowid)) return {};
  const Database::Unlimited unlimited{database};
  const std::vector<std::string> views = TRY(view_names(database));
  const auto reads = count_table_reads(sql, accesses_of, views);
  // SQLite reports no read for a RETURNING, or for the `excluded` row of an upsert.
  for (std::size_t at = 1; reads && at < tokens.size() && !tokens[at].is("returning"); ++at) {
    const Token& name = tokens[at];
    if (!is_rowid(name)) continue;
    std::size_t first = at;
    while (first > 1 && tokens[first - 1].is(".")) first -= 2;
    if (tokens[first].is("excluded")) continue;
    const std::string without = with_replaced(sql, tokens[first], name, "NULL");
    if (count_table_reads(without, accesses_of, views) != reads) continue;
    const char* synonym = equal_ignoring_case(name.unquoted(), "_rowid_") ? "oid" : "_rowid_";
    const std::string listing = listing_of(database, sql);
    if (listing_of(database, with_replaced(sql, name, name, synonym)) != listing) continue;
    // That proves nothing if the value is never used, and then no result depends on it.
    if (listing_of(database, with_replaced(sql, tokens[first], name, "-77")) == listing) continue;
    return error("sql-error", part->locate(name.offset),
                 fmt::format("no such column: {}", name.unquoted()))
        .with_hint("a subquery or a view has no rowid; select the table's inside it");
  }
  return {};
}

}  // namespace flowsim::sql
