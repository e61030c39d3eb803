#include "engines/stream/bind/keys.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.hpp"

namespace flowsim::stream {
namespace {

using ResultPlace = std::optional<std::size_t>;

const Node& without_collation(const Node& key) {
  return key.bare().is(Node::Kind::Collate) ? key.bare().children.front().bare() : key.bare();
}

/// `value`, with the collation that `key` has, if it has one.
Expression collated_as(const Node& key, Expression value) {
  if (!key.bare().is(Node::Kind::Collate)) return value;
  const ValueType type = value.type;
  return {Expression::Kind::Collate, type, &key.bare(), key.bare().name, {std::move(value)}};
}

Result<ResultPlace> position_in(const Script& script, const Node& key, const Core& core) {
  const Node& number = without_collation(key);
  const auto position =
      number.is(Node::Kind::Number) ? parse_number<std::size_t>(number.name) : std::nullopt;
  // Until the columns are known, it is only a constant. So it is if no document gave `*` any.
  if (!position || core.has_unknown_columns || core.columns.empty()) return ResultPlace{};
  if (*position >= 1 && *position <= core.columns.size()) return ResultPlace{*position - 1};
  return script.fault("bad-query", number, fmt::format("there is no column {}", number.name));
}

/// In both dialects, an alias that is a whole term of ORDER BY hides a column.
Result<ResultPlace> alias_or_position(const Script& script, const Node& key, const Core& core,
                                      const ExpressionBinder& names) {
  const Node& name = without_collation(key);
  const Node* alias = name.is(Node::Kind::Column) ? names.find_alias(name) : nullptr;
  for (std::size_t i = 0; alias != nullptr && i < core.columns.size(); ++i) {
    if (core.columns[i].written == alias) return ResultPlace{i};
  }
  return position_in(script, key, core);
}

/// What `key` stands for, since it names `column`.
Result<Expression> repeat_result(const Node& key, const ResultColumn& column,
                                 ExpressionBinder& names, Stands stands) {
  if (column.written == nullptr) return collated_as(key, column.value);
  return collated_as(key, TRY(names.repeat_definition(*column.written, stands)));
}

Result<OrderTerm> order_by_result(const Node& term, const Core& core, std::size_t place,
                                  ExpressionBinder& names) {
  Expression key =
      TRY(repeat_result(term.children.front(), core.columns[place], names, Stands::AmongGroups));
  return OrderTerm{std::move(key), place, term.is_descending, term.nulls_last};
}

bool is_written_as(const Script& script, const ResultColumn& column, const Node& key) {
  if (key.is(Node::Kind::Column)) {
    return column.value.is(Expression::Kind::Column) &&
           equal_ignoring_case(column.value.name, key.name);
  }
  if (column.written == nullptr) return false;
  const auto tokens = [&](const Node& node) {
    return std::span{script.tokens}.subspan(node.first, node.last - node.first);
  };
  const auto own = tokens(column.written->children.front().bare());
  const auto wanted = tokens(key);
  return std::equal(
      own.begin(), own.end(), wanted.begin(), wanted.end(),
      [](const sql::Token& a, const sql::Token& b) { return a.text == b.text || a.is(b.text); });
}

/// It must be a result column of one of the cores.
Result<OrderTerm> bind_compound_term(const Script& script, const Node& term, const Select& select,
                                     std::deque<ExpressionBinder>& names) {
  const Node& key = term.children.front();
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Core& core = select.cores[i];
    // Which column it is cannot be told yet.
    if (core.has_unknown_columns)
      return OrderTerm{{Expression::Kind::Literal, ValueType::Unknown, &key, "NULL"}, 0};
    ResultPlace place = TRY(alias_or_position(script, key, core, names[i]));
    for (std::size_t c = 0; !place && c < core.columns.size(); ++c) {
      if (is_written_as(script, core.columns[c], without_collation(key))) place = c;
    }
    if (!place || *place >= select.results.columns.size()) continue;
    OrderTerm order = TRY(order_by_result(term, core, *place, names[i]));
    order.key.type = select.results.columns[*place].type;
    return order;
  }
  return script.fault("bad-query", term,
                      "the ORDER BY of a compound SELECT takes only its result columns");
}

}  // namespace

Result<Expression> bind_key(const Script& script, const Node& key, const Core& core,
                            ExpressionBinder& names, Stands stands) {
  const ResultPlace position = TRY(position_in(script, key, core));
  if (!position) return names.bind(key, stands);
  return repeat_result(key, core.columns[*position], names, stands);
}

Result<std::vector<OrderTerm>> bind_order(const Script& script, const Node& order,
                                          const Select& select,
                                          std::deque<ExpressionBinder>& names) {
  std::vector<OrderTerm> terms;
  for (const Node& term : order.children) {
    if (select.cores.size() > 1) {
      terms.push_back(TRY(bind_compound_term(script, term, select, names)));
      continue;
    }
    const Core& core = select.core();
    const ResultPlace place =
        TRY(alias_or_position(script, term.children.front(), core, names.front()));
    if (place) {
      terms.push_back(TRY(order_by_result(term, core, *place, names.front())));
    } else {
      terms.push_back(TRY(names.front().bind_order_term(term, Stands::AmongGroups)));
    }
  }
  return terms;
}

}  // namespace flowsim::stream
