#include <fmt/core.h>

#include <algorithm>

#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// SQLite names a column that has no alias by its text, with any comment that follows it.
bool is_just(std::string_view parameter, std::string_view column) {
  auto tokens = sql::tokenize(column);
  std::erase_if(tokens, [](const sql::Token& token) { return token.is("(") || token.is(")"); });
  return tokens.size() == 1 && tokens.front().text == parameter;
}

}  // namespace

// `SELECT $flow_document` looks as if it passes the document on, but it makes a column of it.
Status check_nested_document(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    for (const StatementFacts& statement : transform.statements) {
      for (const sqlite::Parameter& parameter : statement.compiled->parameters) {
        if (parameter.projection.field != "flow_document" || !statement.emits()) continue;
        const auto columns = TRY(facts.database->prepare(statement.compiled->text)).column_names();
        const auto is_it = [&](const std::string& column) {
          return is_just(parameter.name, column);
        };
        if (std::none_of(columns.begin(), columns.end(), is_it)) continue;
        found.add(warning("nested-document", statement.where(),
                          fmt::format("{} is published under the property flow_document, not as "
                                      "the document",
                                      parameter.name))
                      .with_hint(fmt::format("select json({}) alone to pass it on, or name the "
                                             "column with AS",
                                             parameter.name)));
      }
    }
  }
  return {};
}

}  // namespace flowsim::lint
