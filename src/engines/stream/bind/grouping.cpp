#include "engines/stream/bind/grouping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace flowsim::stream {
namespace {

bool is_bound(const Expression& expression) {
  return expression.is(Expression::Kind::WindowStart) || expression.is(Expression::Kind::WindowEnd);
}

std::optional<std::size_t> place_among(const std::vector<Expression>& known,
                                       const Expression& wanted) {
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (is_same(known[i], wanted)) return i;
  }
  return std::nullopt;
}

/// Only in a tumble does a row lie in one window, and so have bounds of its own.
Status check_over_row(const Script& script, const Core& core, const Expression& expression) {
  Status fits;
  walk(expression, [&](const Expression& part) {
    if (has_over(part)) {
      fits = script.fault("bad-query", *part.written, "a windowed SELECT has no OVER")
                 .with_hint("put it in a WITH clause, and use OVER in an outer query over that");
    } else if (is_bound(part) && core.window->kind != TimeWindow::Kind::Tumble) {
      fits = script
                 .fault("bad-query", *part.written,
                        fmt::format("a row has no one {} in a {} window", part.name,
                                    core.window->written->name))
                 .with_hint("use it outside aggregates, or in HAVING");
    }
    return static_cast<bool>(fits);
  });
  return fits;
}

Status choose_keys(const Script& script, const Core& core, Grouping& grouping) {
  for (const Expression& key : core.group_by) {
    if (!is_bound(key)) grouping.keys.push_back(key);
  }
  if (core.window->kind != TimeWindow::Kind::Endless &&
      grouping.keys.size() == core.group_by.size()) {
    const Node* group_by = core.written->find(Node::Kind::GroupBy);
    return script
        .fault("missing-window-bound", group_by != nullptr ? *group_by : *core.window->written,
               "a windowed query must group by window_start or window_end")
        .with_hint("add GROUP BY window_start");
  }
  grouping.keys.insert(grouping.keys.end(), core.partition_by.begin(), core.partition_by.end());
  for (const Expression& key : grouping.keys) TRY(check_over_row(script, core, key));
  return {};
}

Status refuse_collation(const Script& script, const Expression& key) {
  if (!key.is(Expression::Kind::Collate)) return {};
  return script.fault("bad-query", *key.written, "a window groups and orders without collations")
      .with_hint("use lower(…) instead");
}

Status require_aggregate(const Script& script, const Select& select) {
  bool aggregates = !select.core().group_by.empty();
  for_each_expression(select, [&](const Expression& expression) {
    aggregates = aggregates || is_aggregate_call(expression);
  });
  if (aggregates) return {};
  return script
      .fault("bad-query", *select.core().window->written,
             "this EMIT needs a window or an aggregate")
      .with_hint("leave it out, to get each row once");
}

/// Puts a Key or an Aggregate in the place of each part of `expression` that is one.
Status read_from_group(const Script& script, Core& core, Expression& expression) {
  Grouping& grouping = *core.grouping;
  if (is_bound(expression)) return {};
  if (const auto key = place_among(grouping.keys, expression)) {
    expression = {.kind = Expression::Kind::Key,
                  .type = expression.type,
                  .written = expression.written,
                  .index = *key};
    return {};
  }
  if (expression.is(Expression::Kind::Column)) {
    return script
        .fault("ungrouped-column", *expression.written,
               fmt::format("`{}` is neither grouped nor aggregated", expression.name))
        .with_hint("add it to GROUP BY, or put it inside an aggregate such as max or latest");
  }
  if (!is_aggregate_call(expression) && !has_over(expression)) {
    for (Expression& operand : expression.operands) TRY(read_from_group(script, core, operand));
    return {};
  }
  TRY(check_over_row(script, core, expression));
  const std::size_t index =
      place_among(grouping.aggregates, expression).value_or(grouping.aggregates.size());
  Expression folded{.kind = Expression::Kind::Aggregate,
                    .type = expression.type,
                    .written = expression.written,
                    .index = index};
  if (index == grouping.aggregates.size()) grouping.aggregates.push_back(std::move(expression));
  expression = std::move(folded);
  return {};
}

}  // namespace

Status separate_groups(const Script& script, Select& select) {
  Core& core = select.cores.front();
  if (core.window->kind == TimeWindow::Kind::Endless) TRY(require_aggregate(script, select));
  TRY(choose_keys(script, core, core.grouping.emplace()));
  if (core.where) TRY(check_over_row(script, core, *core.where));
  for (const Expression& key : core.grouping->keys) TRY(refuse_collation(script, key));

  for (ResultColumn& column : core.columns) TRY(read_from_group(script, core, column.value));
  for (OrderTerm& term : select.order_by) {
    TRY(refuse_collation(script, term.key));
    TRY(read_from_group(script, core, term.key));
  }
  for (std::size_t i = 0; select.limit_by && i < select.limit_by->keys.size(); ++i) {
    TRY(refuse_collation(script, select.limit_by->keys[i]));
    TRY(read_from_group(script, core, select.limit_by->keys[i]));
  }
  return core.having ? read_from_group(script, core, *core.having) : Status{};
}

const Expression* find_ungrouped(const Core& core, std::span<const OrderTerm> order_by) {
  std::set<std::size_t> own_sources;
  const auto add_sources = [&](const auto& self, const std::vector<Source>& sources) -> void {
    for (const Source& source : sources) {
      own_sources.insert(source.id);
      self(self, source.members);
    }
  };
  add_sources(add_sources, core.from);

  bool is_grouped = !core.group_by.empty();
  const Expression* ungrouped = nullptr;
  const auto look_in = [&](const Expression& clause) {
    walk(clause, [&](const Expression& part) {
      is_grouped = is_grouped || is_aggregate_call(part);
      if (is_aggregate_call(part) || place_among(core.group_by, part)) return false;
      if (ungrouped == nullptr && part.is(Expression::Kind::Column) &&
          own_sources.contains(part.source))
        ungrouped = &part;
      return true;
    });
  };
  for (const ResultColumn& column : core.columns) look_in(column.value);
  if (core.having) look_in(*core.having);
  for (const OrderTerm& term : order_by) look_in(term.key);
  return is_grouped ? ungrouped : nullptr;
}

}  // namespace flowsim::stream
