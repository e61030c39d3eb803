#include "engines/stream/tables/missing_columns.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "engines/stream/bind/binder.hpp"
#include "engines/stream/tables/select_writer.hpp"

namespace flowsim::stream {

Status explain_missing_columns(const Script& script, const Select& select,
                               const std::set<std::string>& empty_tables, Diagnostics& warnings) {
  const std::map<std::size_t, const Source*> sources = sources_by_id(select);
  // The first use of each, by the names of its table and of itself.
  std::map<std::pair<std::string, std::string>, const Expression*> missing;
  for_each_select(select, [&](const Select& inner) {
    for_each_expression(inner, [&](const Expression& column) {
      if (!column.is(Expression::Kind::Column)) return;
      const Source& source = *sources.at(column.source);
      if (!source.relation.columns[column.index].is_assumed || is_row_number(source, column))
        return;
      const Expression*& first = missing[{source.relation.name, column.name}];
      if (first == nullptr || column.written->first < first->written->first) first = &column;
    });
    return true;
  });
  for (const auto& [names, column] : missing) {
    const Relation& table = sources.at(column->source)->relation;
    if (!table.is_open()) {
      return script
          .fault("sql-error", *column->written,
                 fmt::format("{} has no column `{}`", table.name, column->name))
          .with_hint("select it there too");
    }
    if (table.extent == Relation::Extent::Seen && !empty_tables.contains(table.name))
      warnings.add(column_never_seen(script.locate(*column->written), column->name, table.name));
  }
  return {};
}

}  // namespace flowsim::stream
