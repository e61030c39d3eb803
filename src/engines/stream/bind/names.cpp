#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engines/stream/bind/expressions.hpp"

namespace flowsim::stream {
namespace {

/// Whether `holds` is true of any part of a definition, outside its subqueries.
bool any_part(const Node& definition, FunctionRef<bool(const Node&)> holds) {
  bool found = false;
  walk(definition, [&](const Node& node) {
    found = found || holds(node);
    return !found && !node.is(Node::Kind::Select);
  });
  return found;
}

bool has_aggregate(const Node& definition) {
  return any_part(definition, [](const Node& node) {
    if (!node.is(Node::Kind::Call) || node.find(Node::Kind::Over) != nullptr) return false;
    const auto function = find_function(node.name, node.arguments().size());
    return function && (*function)->kind == Function::Kind::Aggregate;
  });
}

/// Such an alias shows that there is a column of its name, as in `tons * 10 AS tons`.
bool reads_own_name(const Node& alias) {
  return any_part(alias, [&](const Node& node) {
    return node.is(Node::Kind::Column) && equal_ignoring_case(node.name, alias.alias);
  });
}

}  // namespace

const Node* ExpressionBinder::find_alias(const Node& name) const {
  if (core_ == nullptr || !name.qualifier.empty() || is_in_window_argument_) return nullptr;
  const Node* found = nullptr;
  for (const Node& column : core_->children) {
    if (!column.is(Node::Kind::ResultColumn) || column.alias.empty()) continue;
    if (column.alias == name.name) return &column;
    if (found == nullptr && !is_in_window_ && equal_ignoring_case(column.alias, name.name))
      found = &column;
  }
  return found;
}

Result<Expression> ExpressionBinder::bind_name(const Node& name, Stands stands) {
  if (is_in_window_) return bind_name_in_window(name, stands);
  if (auto known = TRY(find_known(name, stands))) return std::move(*known);
  return assume_column(name);
}

Result<Expression> ExpressionBinder::bind_name_in_window(const Node& name, Stands stands) {
  if (!scope_.has_source_of(name)) return scope_.unknown(name);
  const Node* alias = find_alias(name);
  if (alias != nullptr && (defining_.empty() || defining_.back() != alias) &&
      (stands == Stands::AmongGroups || !has_aggregate(*alias))) {
    return expand_alias(name, *alias, stands);
  }
  // Among the window's own arguments, a bound is a column that a window upstream gave.
  if (has_bounds_ && !is_in_window_argument_ &&
      (name.name == "window_start" || name.name == "window_end")) {
    using Kind = Expression::Kind;
    return Expression{name.name == "window_start" ? Kind::WindowStart : Kind::WindowEnd,
                      ValueType::Instant, &name, name.name};
  }
  // A bare name that a joined table has too is the stream's, and the window reads only the stream.
  auto column = TRY(scope_.find_in_first(name, is_in_window_argument_));
  if (!column && is_in_window_argument_) return scope_.unknown(name);
  if (!column) column = TRY(scope_.find(name, false));
  if (!column) column = scope_.assume(name);
  if (!column) return scope_.unknown(name);
  return std::move(*column);
}

// As in SQLite: a column, an alias, then whatever an enclosing SELECT has. SQLite's own list of
// results sees no aliases, so there they come last.
Result<std::optional<Expression>> ExpressionBinder::find_known(const Node& name, Stands stands) {
  if (auto column = TRY(find_column(name))) return column;
  const bool aliases_come_last = !defining_.empty();
  if (!aliases_come_last) {
    if (auto aliased = TRY(use_alias(name, stands))) return aliased;
  }
  // Documents that are still to come may have the name, and then it is theirs.
  ExpressionBinder* outer = around_.names;
  if (outer != nullptr && !scope_.may_be_in(name, Relation::Extent::Unknown) &&
      (name.qualifier.empty() || !scope_.has_source_of(name))) {
    if (auto found = TRY(outer->find_known(name, outer->subquery_stands_))) return found;
  }
  if (!aliases_come_last) return std::optional<Expression>{};
  return use_alias(name, stands);
}

Result<std::optional<Expression>> ExpressionBinder::find_column(const Node& name) {
  auto column = TRY(scope_.find(name, true));
  if (!column) return column;
  warn_of_hidden_alias(name);
  if (column->is(Expression::Kind::Column) && column->name != name.name) {
    binding_.differs(name,
                     fmt::format("`{}` finds the column `{}` here, and in Proton case matters",
                                 name.name, column->name),
                     fmt::format("write {}", column->name));
  }
  return column;
}

Result<std::optional<Expression>> ExpressionBinder::use_alias(const Node& name, Stands stands) {
  const Node* alias = find_alias(name);
  if (alias == nullptr || (!defining_.empty() && defining_.back() == alias))
    return std::optional<Expression>{};
  const bool may_yet_be_column = scope_.may_be_in(name, Relation::Extent::Unknown);
  if (may_yet_be_column || scope_.may_be_in(name, Relation::Extent::Seen)) {
    const bool cannot_be_alias =
        std::find(defining_.begin(), defining_.end(), alias) != defining_.end() ||
        (stands == Stands::AmongRows && has_aggregate(*alias));
    if (reads_own_name(*alias) || (may_yet_be_column && cannot_be_alias)) {
      warn_of_hidden_alias(name);
      return scope_.assume(name);
    }
  }
  if (may_yet_be_column) assumed_aliases_.push_back(&name);
  return std::optional{TRY(expand_alias(name, *alias, stands))};
}

Result<Expression> ExpressionBinder::expand_alias(const Node& name, const Node& alias,
                                                  Stands stands) {
  if (std::find(defining_.begin(), defining_.end(), &alias) != defining_.end()) {
    return script_
        .fault("bad-query", name, fmt::format("`{}` is defined in terms of itself", name.name))
        .with_hint("rename one of the aliases");
  }
  if (stands == Stands::AmongRows && around_.names == nullptr && has_aggregate(alias)) {
    return script_
        .fault("bad-query", name,
               fmt::format("`{}` is an aggregate, and here there are only rows", name.name))
        .with_hint("to filter on an aggregate, use HAVING");
  }
  return repeat_definition(alias, stands);
}

Result<Expression> ExpressionBinder::assume_column(const Node& name) {
  for (ExpressionBinder* level = this; level != nullptr; level = level->around_.names) {
    if (auto assumed = level->scope_.assume(name)) return std::move(*assumed);
    if (!name.qualifier.empty() && level->scope_.has_source_of(name))
      return level->scope_.unknown(name);
  }
  return scope_.unknown(name);
}

void ExpressionBinder::warn_of_hidden_alias(const Node& name) const {
  const Node* alias = find_alias(name);
  if (alias == nullptr || alias->alias != name.name || alias->holds(name)) return;
  const Node& value = alias->children.front().bare();
  if (value.is(Node::Kind::Column) && value.name == name.name) return;
  binding_.differs(
      name, fmt::format("`{}` is the column here, and would be the alias in Proton", name.name),
      "give the alias a name that no column has");
}

}  // namespace flowsim::stream
