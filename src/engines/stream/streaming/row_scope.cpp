#include "engines/stream/streaming/row_scope.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/functions.hpp"

namespace flowsim::stream {

std::optional<std::size_t> window_bound_of(const Node& node) {
  if (!node.is(Node::Kind::Column)) return std::nullopt;
  if (node.name == "window_start") return 0;
  return node.name == "window_end" ? std::optional<std::size_t>{1} : std::nullopt;
}

Diagnostic column_never_seen(Location where, std::string_view column, std::string_view stream) {
  return warning("column-never-seen", std::move(where),
                 fmt::format("`{}` was always NULL: no document of {} had it", column, stream))
      .with_hint("check its spelling against the documents");
}

Result<const Node*> RowScope::expand(const Node& expression, Scope scope) {
  Status qualified;
  walk(expression, [&](const Node& node) {
    if (qualified && node.is(Node::Kind::Column)) qualified = check_qualifier(node);
    return !node.is(Node::Kind::Select);
  });
  TRY(std::move(qualified));
  return &expanded_.emplace_back(
      TRY(expand_aliases(script_, core_, expression, scope, expanded_nodes_)));
}

Result<const Node*> RowScope::expand_key(const Node& expression, Scope scope) {
  if (expression.bare().is(Node::Kind::Collate)) {
    return script_.fault("bad-query", expression, "a window groups and orders without collations")
        .with_hint("use lower(…) instead");
  }
  if (!expression.is(Node::Kind::Number)) return expand(expression, scope);
  const auto columns = core_.find_all(Node::Kind::ResultColumn);
  const std::size_t position = parse_number<std::size_t>(expression.name).value_or(0);
  if (position >= 1 && position <= columns.size()) return expand(*columns[position - 1], scope);
  return script_.fault("bad-query", expression,
                       fmt::format("there is no column {}", expression.name));
}

Result<Formulas> RowScope::compile(const std::vector<Formulas::Expression>& expressions) {
  return Formulas::compile(script_, expressions,
                           [this](const Node& node) { return resolve(node); });
}

Status RowScope::check_column(const Node& column) {
  if (source_.columns) {
    if (std::count(source_.columns->begin(), source_.columns->end(), column.name) > 0) return {};
    return script_
        .fault("unknown-column", column,
               fmt::format("{} has no column `{}`", source_.name, column.name))
        .with_hint(did_you_mean(column.name, *source_.columns));
  }
  Diagnostic unseen = column_never_seen(script_.locate(column), column.name, source_.name);
  const Node* alias = find_alias(core_, column.name);
  if (alias && has_aggregate(*alias) && !alias->holds(column))
    unseen.hint = "here it is a column, not the aggregate of that name, which HAVING can filter on";
  compiled_.undeclared.push_back({doc::Pointer{}.child(column.name), std::move(unseen)});
  return {};
}

Status RowScope::check_qualifier(const Node& column) const {
  const Node& table = core_.find(Node::Kind::From)->children.front();
  if (column.qualifier.empty() || column.qualifier == source_.name ||
      column.qualifier == table.alias)
    return {};
  return script_
      .fault("unknown-column", column, fmt::format("this SELECT reads no `{}`", column.qualifier))
      .with_hint(
          fmt::format("for a nested property, write {} ->> '{}'", column.qualifier, column.name));
}

Result<StreamingSelect::Input::Source> RowScope::source_of(const Node& column) const {
  using Source = StreamingSelect::Input::Source;
  if (column.name == kTimeColumn) return Source::Time;
  const Node& table = core_.find(Node::Kind::From)->children.front();
  const auto bound = window_bound_of(column);
  // Among a window's own arguments, a bound is a column that a window upstream gave.
  const bool is_argument = table.holds(column);
  if (!bound || !table.is(Node::Kind::WindowSource) || is_argument) return Source::Column;
  if (table.name == "tumble") return *bound == 0 ? Source::WindowStart : Source::WindowEnd;
  return script_
      .fault("bad-query", column,
             fmt::format("a row has no one {} in a {} window", column.name, table.name))
      .with_hint("use it outside aggregates, or in HAVING");
}

Result<std::optional<std::size_t>> RowScope::resolve(const Node& node) {
  using Source = StreamingSelect::Input::Source;
  if (is_aggregate_call(node)) {
    return script_
        .fault("bad-query", node, "an aggregate cannot stand here, where there are only rows")
        .with_hint("to filter on an aggregate, use HAVING");
  }
  if (!node.is(Node::Kind::Column)) return std::nullopt;
  TRY(check_qualifier(node));
  const Source source = TRY(source_of(node));
  auto& inputs = compiled_.inputs;
  const auto known = std::find_if(inputs.begin(), inputs.end(), [&](const auto& input) {
    return input.source == source && input.column == node.name;
  });
  if (known != inputs.end()) return known - inputs.begin();
  if (source == Source::Column) TRY(check_column(node));
  inputs.push_back({source, node.name});
  return inputs.size() - 1;
}

}  // namespace flowsim::stream
