#include <fmt/core.h>

#include "data/sql/analysis/outline.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

bool admits_only_booleans(const collection::Collection& collection, const std::string& property) {
  const doc::Pointer pointer = doc::Pointer{}.child(property);
  schema::Types types = schema::Types::kAny - schema::Types::kNull;
  for (const auto* schema : {&collection.write_schema, &collection.read_schema}) {
    if (*schema) types = types & schema::locate((*schema)->shape(), pointer).shape->types;
  }
  return types == schema::Types::kBoolean;
}

/// Whether that column is just `NULL AS name`.
bool is_always_null(const StatementFacts& statement, std::size_t column) {
  const std::vector<sql::Piece> pieces = sql::outline(statement.tokens);
  if (has_any(pieces, {"union", "returning"})) return false;
  const auto columns = split_at(select_list(pieces), {","});
  if (columns.size() != statement.compiled->properties.size()) return false;
  const sql::Pieces value = until_first(columns[column], {"as"});
  return !value.empty() && value.size() <= 2 && value.front().is("null");
}

}  // namespace

// SQLite has no booleans, so a column can never satisfy `type: boolean`.
Status check_boolean_as_integer(const DerivationFacts& facts, Diagnostics& found) {
  if (facts.collection->broken) return {};
  for (const TransformFacts& transform : facts.transforms) {
    for (const StatementFacts& statement : transform.statements) {
      if (statement.compiled->column_is_document) continue;
      const std::vector<std::string>& properties = statement.compiled->properties;
      for (std::size_t column = 0; column < properties.size(); ++column) {
        const std::string& name = properties[column];
        if (!admits_only_booleans(*facts.collection, name) || is_always_null(statement, column)) {
          continue;
        }
        found.add(warning("boolean-as-integer", statement.where(),
                          fmt::format("{} must be a boolean, but a column gives 1 or 0", name))
                      .with_hint(fmt::format("build the document as JSON: json_object({}, "
                                             "json(iif(…, 'true', 'false')), …)",
                                             sql::quote_string(name))));
      }
    }
  }
  return {};
}

}  // namespace flowsim::lint
