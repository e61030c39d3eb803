#include "stream/row_scope.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "stream/functions.hpp"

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
  return &expanded_.emplace_back(TRY(expand_aliases(script_, core_, expression, scope)));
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
  compiled_.undeclared.push_back(
      {doc::Pointer{}.child(column.name),
       column_never_seen(script_.locate(column), column.name, source_.name)});
  return {};
}

Result<std::optional<std::size_t>> RowScope::resolve(const Node& node) {
  using Source = StreamingSelect::Input::Source;
  if (is_aggregate_call(node)) {
    return script_
        .fault("bad-query", node, "an aggregate cannot stand here, where there are only rows")
        .with_hint("to filter on an aggregate, use HAVING");
  }
  if (!node.is(Node::Kind::Column)) return std::nullopt;
  const Node& table = core_.find(Node::Kind::From)->children.front();
  if (!node.detail.empty() && node.detail != source_.name && node.detail != table.detail) {
    return script_
        .fault("unknown-column", node, fmt::format("this SELECT reads no `{}`", node.detail))
        .with_hint(fmt::format("for a nested property, write {} ->> '{}'", node.detail, node.name));
  }
  auto& inputs = compiled_.inputs;
  const auto known = std::find_if(inputs.begin(), inputs.end(),
                                  [&](const auto& input) { return input.column == node.name; });
  if (known != inputs.end()) return known - inputs.begin();

  Source source = node.name == kTimeColumn ? Source::Time : Source::Column;
  if (const auto bound = window_bound_of(node); bound && table.is(Node::Kind::WindowSource)) {
    if (table.name != "tumble") {
      return script_
          .fault("bad-query", node,
                 fmt::format("a row has no one {} in a {} window", node.name, table.name))
          .with_hint("use it outside aggregates, or in HAVING");
    }
    source = *bound == 0 ? Source::WindowStart : Source::WindowEnd;
  }
  if (source == Source::Column) TRY(check_column(node));
  inputs.push_back({source, node.name});
  return inputs.size() - 1;
}

}  // namespace flowsim::stream
