#include <fmt/core.h>

#include <algorithm>

#include "lint/rules.hpp"

namespace flowsim::lint {

Status check_nested_document(const Subject& subject, Diagnostics& found) {
  for (const TransformFacts& transform : subject.transforms) {
    for (const StatementFacts& statement : transform.statements) {
      for (const lambda::Parameter& parameter : statement.compiled->parameters) {
        if (parameter.projection.field != "flow_document" || !statement.emits()) continue;
        // SQLite names a column by its text unless it has an alias.
        const auto columns =
            TRY(subject.database->prepare(statement.compiled->text)).column_names();
        if (std::find(columns.begin(), columns.end(), parameter.name) == columns.end()) continue;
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
