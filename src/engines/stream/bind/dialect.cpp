#include "engines/stream/bind/dialect.hpp"

#include <fmt/core.h>

#include <utility>

#include "engines/stream/bind/grouping.hpp"

namespace flowsim::stream {
namespace {

void warn_of_ungrouped(const Script& script, const Select& select, Diagnostics& warnings) {
  for (const Core& core : select.cores) {
    const auto order =
        select.cores.size() == 1 ? std::span{select.order_by} : std::span<const OrderTerm>{};
    // A position may yet turn out to be any of its columns.
    const Expression* column = core.has_unknown_columns ? nullptr : find_ungrouped(core, order);
    if (column == nullptr) continue;
    warnings.add(dialect_differs(
        script.locate(*column->written),
        fmt::format(
            "`{}` is neither grouped nor aggregated, so it is some row's; Proton refuses it",
            column->name),
        "add it to GROUP BY, or choose its row with arg_max or latest"));
  }
}

void warn_of_hidden_results(const Script& script, const Core& core, Diagnostics& warnings) {
  for (const ResultColumn& column : core.columns) {
    if (column.written == nullptr || column.written->alias.empty()) continue;
    const std::string& alias = column.written->alias;
    for (const ResultColumn& other : core.columns) {
      if (other.written != nullptr || other.name != alias) continue;
      warnings.add(dialect_differs(
          script.locate(*column.written),
          fmt::format("the * already gives `{}`, so this is `{}`; in Proton it would replace it",
                      alias, column.name),
          "give the alias a name that no column has"));
    }
  }
}

}  // namespace

Diagnostic dialect_differs(Location where, std::string message, std::string hint) {
  return warning("dialect-differs", std::move(where), std::move(message))
      .with_hint(std::move(hint));
}

Diagnostic length_differs(Location where) {
  return dialect_differs(std::move(where),
                         "this counts the characters of an array's JSON, and Proton its items",
                         "write json_array_length(…)");
}

void warn_of_dialect(const Script& script, const Select& select, bool warns_of_log,
                     Diagnostics& warnings) {
  if (!select.is_windowed()) {
    warn_of_ungrouped(script, select, warnings);
    warn_of_hidden_results(script, select.core(), warnings);
  } else if (select.limit && !select.order_by.empty() && select.order_by.front().is_descending) {
    warnings.add(dialect_differs(
        script.locate(*select.written->find(Node::Kind::Limit)),
        "ORDER BY sorts within each window, so this LIMIT keeps rows of the first windows",
        "put the ORDER BY and the LIMIT in an outer query, or write LIMIT n BY window_start"));
  }
  for_each_expression(select, [&](const Expression& call) {
    if (!call.is(Expression::Kind::Call) || call.operands.size() != 1) return;
    if (call.function->name == "length" && call.operands.front().type == ValueType::Array)
      warnings.add(length_differs(script.locate(*call.written)));
    if (call.function->name == "log" && warns_of_log) {
      warnings.add(dialect_differs(script.locate(*call.written),
                                   "log is to base 10 here, and to base e in Proton",
                                   "write log10 or ln"));
    }
  });
}

}  // namespace flowsim::stream
