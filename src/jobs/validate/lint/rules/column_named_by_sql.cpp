#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/sql/analysis/inert.hpp"
#include "data/sql/analysis/outline.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// Whether a column's name reads as an expression, and not as a name that someone chose.
bool reads_as_expression(std::string_view column) {
  std::vector<sql::Token> tokens = sql::tokenize(column);
  if (tokens.size() == 1 && tokens.front().is_name()) {
    return tokens.front().is_any_of(
        {"null", "true", "false", "current_date", "current_time", "current_timestamp"});
  }
  // The rule nested-document has better advice for this one.
  std::erase_if(tokens, [](const sql::Token& token) { return token.is("(") || token.is(")"); });
  return tokens.size() != 1 || tokens.front().text.substr(1) != "flow_document";
}

/// Whether `sql` gives that name in quotes, as an alias or as a column of a table.
bool quotes_name(std::string_view sql, std::string_view name) {
  const std::vector<sql::Token> tokens = sql::tokenize(sql);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const sql::Token& token = tokens[at];
    const bool can_name = token.kind == sql::TokenKind::QuotedName ||
                          token.kind == sql::TokenKind::String ||
                          (at > 0 && tokens[at - 1].is("as"));
    if (can_name && token.unquoted() == name) return true;
  }
  return false;
}

/// The text may be in a migration, if the column is that of a view.
bool is_named_by_text(const std::string& column, const StatementFacts& statement,
                      const sqlite::Program& program) {
  if (statement.find_parameter(column) || !reads_as_expression(column)) return false;
  std::vector<std::string_view> texts{statement.compiled->text.text()};
  for (const sqlite::Migration& migration : program.migrations()) texts.push_back(migration.text);
  return std::ranges::any_of(texts, [&](auto text) { return contains(text, column); }) &&
         std::ranges::none_of(texts, [&](auto text) { return quotes_name(text, column); });
}

bool is_declared_property(const collection::Collection& collection, std::string_view name) {
  return collection.read_schema && collection.read_schema->shape().find_property(name) != nullptr;
}

bool never_gives_row(const StatementFacts& statement, sql::Database& database) {
  const std::vector<sql::Piece> pieces = sql::outline(statement.tokens);
  const sql::Pieces limit = from_first(pieces, {"limit"});
  return (limit.size() == 2 && limit.back().text == "0") ||
         sql::is_inert(statement.compiled->text.text(), database);
}

std::string naming_hint(const std::string& column) {
  if (!to_lower(column).starts_with("json")) return "name the column with AS";
  return "name the column with AS. A json column is the whole document only when it is alone";
}

}  // namespace

// SQLite names a column that has no alias by its text, and Flow makes that name a property.
Status check_column_named_by_sql(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    for (const StatementFacts& statement : transform.statements) {
      if (!statement.emits() || statement.compiled->column_is_document) continue;
      const auto columns = TRY(facts.database->prepare(statement.compiled->text)).column_names();
      for (const std::string& column : columns) {
        if (!is_named_by_text(column, statement, *facts.program) ||
            is_declared_property(*facts.collection, column) ||
            never_gives_row(statement, *facts.database)) {
          continue;
        }
        found.add(warning("column-named-by-sql", statement.where(),
                          fmt::format("this publishes a property named `{}`", abbreviate(column)))
                      .with_hint(naming_hint(column)));
      }
    }
  }
  return {};
}

}  // namespace flowsim::lint
