#include "engines/stream/tables/table_select.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/instants.hpp"

namespace flowsim::stream {
namespace {

/// Visits the SELECTs that SQLite runs.
void for_each_unwindowed(const Select& select, FunctionRef<void(const Select&)> visit) {
  for_each_select(select, [&](const Select& inner) {
    if (!inner.is_windowed()) visit(inner);
    return !inner.is_windowed();
  });
}

bool has_window(const Node& select) {
  bool found = false;
  walk(select, [&](const Node& node) {
    if (node.kind == Node::Kind::WindowSource) found = true;
    return !found;
  });
  return found;
}

/// Over tables a missing column is a `sql-error`, as it is in a lambda. Users' scripts may match on
/// the code, so it cannot follow the binder's.
void code_as_over_tables(Diagnostic& fault) {
  if (fault.code == "unknown-column") fault.code = "sql-error";
}

}  // namespace

Result<TableSelect> TableSelect::bind(std::shared_ptr<const Script> script, const Node& select,
                                      Environment environment, Diagnostics& warnings,
                                      bool is_view) {
  TableSelect query{.script = std::move(script),
                    .time_zone = environment.time_zone,
                    .warns_of_log = environment.warns_of_log};
  environment.stream = [&query, find = environment.stream](const Node& name) -> Result<Relation> {
    return query.streams[name.name] = TRY(find(name));
  };
  auto bound = bind_select(*query.script, select, environment, warnings);
  if (!bound && !is_view && !has_window(select)) code_as_over_tables(bound.error());
  query.bound = TRY(std::move(bound));
  return query;
}

Result<std::shared_ptr<const Select>> TableSelect::bind_over(
    const std::map<std::string, Relation>& tables, Diagnostics& warnings) const {
  Environment environment{.time_zone = time_zone, .warns_of_log = warns_of_log};
  environment.stream = [&](const Node& name) -> Result<Relation> {
    ASSERT(streams.contains(name.name));
    const Relation& before = streams.at(name.name);
    const auto loaded = tables.find(before.name);
    return loaded != tables.end() ? loaded->second : before;
  };
  for (const auto& [table, window] : windows()) {
    ASSERT(tables.contains(table));
    environment.finished[window->written] = tables.at(table);
  }
  auto rebound = bind_select(*script, *bound->written, environment, warnings);
  if (!rebound) code_as_over_tables(rebound.error());
  return rebound;
}

std::map<std::string, std::shared_ptr<const Select>> TableSelect::windows() const {
  std::map<std::string, std::shared_ptr<const Select>> found;
  const auto add = [&](const std::shared_ptr<const Select>& select) {
    if (select && select->is_windowed())
      found.emplace(fmt::format("the window at token {}", select->written->first), select);
  };
  add(bound);
  for_each_unwindowed(*bound, [&](const Select& select) {
    for_each_source(select, [&](const Source& source) { add(source.select); });
    for_each_expression(select, [&](const Expression& expression) { add(expression.select); });
  });
  return found;
}

std::vector<const Source*> TableSelect::stream_sources() const {
  std::vector<const Source*> sources;
  for_each_unwindowed(*bound, [&](const Select& select) {
    for_each_source(select, [&](const Source& source) {
      if (source.kind == Source::Kind::Stream) sources.push_back(&source);
    });
  });
  std::stable_sort(sources.begin(), sources.end(), [](const Source* a, const Source* b) {
    return a->written->first < b->written->first;
  });
  return sources;
}

const Node* TableSelect::windowed_clock() const {
  const Node* found = nullptr;
  const auto look_in = [&](const Expression& outer) {
    const auto& parts = outer.operands;
    const bool is_windowing =
        is_window_function(outer) || (outer.is(Expression::Kind::Comparison) &&
                                      std::any_of(parts.begin(), parts.end(), is_window_parameter));
    for (const Expression& part : parts) {
      if (is_windowing && found == nullptr && part.is(Expression::Kind::Column) &&
          part.name == kTimeColumn)
        found = part.written;
    }
  };
  for_each_unwindowed(*bound, [&](const Select& select) { for_each_expression(select, look_in); });
  return found;
}

WantedColumns::WantedColumns(const std::vector<const TableSelect*>& readers) {
  const auto add_source = [&](const Source& source) {
    wants_all_ = wants_all_ || source.is_natural;
    for (const std::size_t column : source.columns_read)
      names_.insert(to_lower(source.relation.columns[column].name));
  };
  for (const TableSelect* reader : readers) {
    for_each_unwindowed(*reader->bound, [&](const Select& select) {
      for_each_source(select, add_source);
      for (const Core& core : select.cores) {
        wants_all_ = wants_all_ || core.has_unknown_columns;
        for (const Node* name : core.assumed_aliases) names_.insert(to_lower(name->name));
      }
    });
  }
}

// `*` leaves out what Flow and Proton add to a row.
bool WantedColumns::has(std::string_view property) const {
  return (wants_all_ && property != "_meta" && property != kTimeColumn) ||
         names_.contains(to_lower(property));
}

}  // namespace flowsim::stream
