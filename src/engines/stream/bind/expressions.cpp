#include "engines/stream/bind/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/instants.hpp"

namespace flowsim::stream {
namespace {

/// Each alias can double the size of the one before.
constexpr std::size_t kMostRepeatedExpressions = 100'000;
constexpr std::size_t kDeepestExpression = 1'200;

Status bind_literal(const Binding& binding, const Node& node, Expression& literal) {
  literal.name = node.name;
  if (node.is(Node::Kind::Number)) {
    const bool is_hex = to_lower(node.name).starts_with("0x");
    const bool is_whole = is_hex || parse_number<std::int64_t>(node.name).has_value();
    literal.type = is_whole ? ValueType::Integer : ValueType::Float;
  } else if (node.is(Node::Kind::String)) {
    literal.type = ValueType::Text;
    literal.name = sql::quote_string(node.name);
  } else if (node.is(Node::Kind::Timestamp)) {
    const std::string& zone = binding.environment.time_zone;
    const auto instant = parse_instant_in(TRY(Zone::named(zone.empty() ? "UTC" : zone)), node.name);
    if (!instant) return bad_instant(binding.script.locate(node), node.name);
    literal.type = ValueType::Instant;
    literal.name = sql::quote_string(format_bound(*instant));
  } else if (literal.name == "TRUE" || literal.name == "FALSE") {
    literal.type = ValueType::Integer;
  }
  return {};
}

Status type_operation(const Script& script, Expression& operation) {
  const std::string& name = operation.name;
  std::vector<Expression>& operands = operation.operands;
  operation.type = ValueType::Integer;
  if (name == "ISNULL" || name == "NOTNULL") return {};
  if (name == "->" || name == "->>") {
    operation.type = ValueType::Unknown;
    return refuse_time(script, operands.front());
  }
  if (name == "||" || name.ends_with("LIKE") || name.ends_with("GLOB")) {
    if (name == "||") operation.type = ValueType::Text;
    for (Expression& operand : operands) read_as_text(operand);
    return {};
  }
  for (Expression& operand : operands) TRY(read_as_number(script, operand));
  const auto is_integer = [](const Expression& operand) {
    return operand.type == ValueType::Integer;
  };
  if (name == "/") {
    operation.type = ValueType::Float;
  } else if (contains("+-*%", name) && !std::all_of(operands.begin(), operands.end(), is_integer)) {
    operation.type = ValueType::Unknown;
  }
  return {};
}

Status type_case(const Script& script, Expression& choice) {
  std::vector<Expression>& operands = choice.operands;
  const std::size_t first = choice.is(Expression::Kind::CaseOf) ? 1 : 0;
  if ((operands.size() - first) % 2 == 0)
    operands.push_back({Expression::Kind::Literal, ValueType::Unknown, choice.written, "NULL"});
  std::vector<const Expression*> values{&operands.back()};
  for (std::size_t i = first; i + 1 < operands.size(); i += 2) {
    if (first == 0) TRY(read_as_number(script, operands[i]));
    values.push_back(&operands[i + 1]);
  }
  if (first == 1) settle_comparison(choice);
  choice.type = type_of_choice(values);
  return {};
}

Status type_cast(const Script& script, Expression& cast) {
  const auto type = column_type_named(cast.written->name);
  if (!type) {
    return script.fault("bad-query", *cast.written,
                        fmt::format("there is no type `{}`", cast.written->name));
  }
  cast.cast_to = *type;
  // Like any text that SQLite computes, this may turn out to be an array or an object.
  cast.type = *type == ColumnType::String ? ValueType::Text : value_type_of(*type);
  Expression& value = cast.operands.front();
  switch (*type) {
    case ColumnType::Json: return refuse_time(script, value);
    case ColumnType::Integer:
    case ColumnType::Float:
    case ColumnType::Boolean: return read_as_number(script, value);
    case ColumnType::String:
    case ColumnType::Bytes: read_as_text(value); break;
    case ColumnType::DateTime:
    case ColumnType::Date: break;
  }
  return {};
}

/// Gives a kind and a type to an expression whose operands are bound.
Status type_compound(const Script& script, Expression& bound) {
  using Kind = Expression::Kind;
  const Node& node = *bound.written;
  switch (node.kind) {
    case Node::Kind::Operation:
      bound.kind = Kind::Operation;
      bound.name = node.name;
      return type_operation(script, bound);
    case Node::Kind::Comparison:
      bound.kind = Kind::Comparison;
      bound.name = node.name;
      bound.type = ValueType::Integer;
      settle_comparison(bound);
      return {};
    case Node::Kind::Case: bound.kind = Kind::Case; return type_case(script, bound);
    case Node::Kind::CaseOf: bound.kind = Kind::CaseOf; return type_case(script, bound);
    case Node::Kind::Cast: bound.kind = Kind::Cast; return type_cast(script, bound);
    case Node::Kind::Collate:
      bound.kind = Kind::Collate;
      bound.name = node.name;
      bound.type = type_of_choice({&bound.operands.front()});
      return {};
    case Node::Kind::Subquery:
      bound.kind = Kind::Subquery;
      if (const auto& results = bound.select->results.columns; results.size() == 1)
        bound.type = results.front().type;
      return {};
    case Node::Kind::Exists:
      bound.kind = Kind::Exists;
      bound.type = ValueType::Integer;
      return {};
    default:
      ASSERT(node.is(Node::Kind::Row));
      bound.kind = Kind::Row;
      return {};
  }
}

Diagnostic stray_interval(const Script& script, const Node& interval) {
  return script.fault("bad-query", interval, "an interval is no value by itself")
      .with_hint("add it to a time, as in t + 5m, or give it to a window or a function of one");
}

}  // namespace

ValueType type_of_choice(const std::vector<const Expression*>& values) {
  std::optional<ValueType> common;
  for (const Expression* value : values) {
    if (is_null_literal(*value)) continue;
    // Only a stream that has ended can tell that a column is all booleans or all strings. So that
    // it need not be known, such a column has no such type once SQLite has computed with it.
    const bool is_stored = value->is(Expression::Kind::Column) || value->select != nullptr ||
                           is_aggregate_call(*value);
    const bool loses_type =
        is_stored && (value->type == ValueType::Boolean || value->type == ValueType::String);
    const ValueType type = loses_type ? ValueType::Unknown : value->type;
    common = common_type(common.value_or(type), type);
  }
  return common.value_or(ValueType::Unknown);
}

void ExpressionBinder::enter_window(const Node* window) {
  is_in_window_ = true;
  has_bounds_ = window != nullptr;
  if (window != nullptr) window_kind_ = window->name;
}

Result<Expression> ExpressionBinder::bind(const Node& node, Stands stands) {
  Expression bound;
  TRY(bind_into(node, stands, bound));
  return bound;
}

Result<Expression> ExpressionBinder::bind_condition(const Node& node, Stands stands) {
  Expression condition = TRY(bind(node, stands));
  TRY(read_as_number(script_, condition));
  return condition;
}

Result<Expression> ExpressionBinder::bind_definition(const Node& column, Stands stands) {
  defining_.push_back(&column);
  auto value = bind(column.children.front(), stands);
  defining_.pop_back();
  return value;
}

Result<Expression> ExpressionBinder::repeat_definition(const Node& column, Stands stands) {
  ++binding_.aliases_open;
  auto value = bind_definition(column, stands);
  --binding_.aliases_open;
  return value;
}

Result<Expression> ExpressionBinder::bind_window_argument(const Node& node) {
  is_in_window_argument_ = true;
  auto argument = bind(node, Stands::AmongRows);
  is_in_window_argument_ = false;
  return argument;
}

Result<OrderTerm> ExpressionBinder::bind_order_term(const Node& term, Stands stands) {
  return OrderTerm{TRY(bind(term.children.front(), stands)), std::nullopt, term.is_descending,
                   term.nulls_last};
}

// It fills in an expression that its caller holds, which keeps the stack small in a long chain.
Status ExpressionBinder::bind_into(const Node& written, Stands stands, Expression& bound) {
  const Node& node = written.bare();
  if (++binding_.expressions_open > kDeepestExpression ||
      (binding_.aliases_open > 0 && ++binding_.expressions_repeated > kMostRepeatedExpressions)) {
    return script_.fault("nesting-limit", node, "with its aliases written out, this is too long");
  }
  bound.written = &node;
  switch (node.kind) {
    case Node::Kind::Number:
    case Node::Kind::String:
    case Node::Kind::Keyword:
    case Node::Kind::Timestamp: TRY(bind_literal(binding_, node, bound)); break;
    case Node::Kind::Interval: return stray_interval(script_, node);
    case Node::Kind::Parameter:
      bound.kind = Expression::Kind::Parameter;
      bound.name = node.name;
      if (is_window_parameter(bound)) bound.type = ValueType::Instant;
      break;
    case Node::Kind::Column: bound = TRY(bind_name(node, stands)); break;
    case Node::Kind::Call: TRY(bind_call(node, node.name, stands, bound)); break;
    case Node::Kind::Array: TRY(bind_call(node, "json_array", stands, bound)); break;
    case Node::Kind::Subscript: TRY(bind_call(node, "array_item", stands, bound)); break;
    default: TRY(bind_operands(node, stands, bound));
  }
  for (const Expression& time : times_) {
    if (is_same(bound, time)) bound.type = time.type;
  }
  --binding_.expressions_open;
  return {};
}

Status ExpressionBinder::bind_operands(const Node& node, Stands stands, Expression& bound) {
  for (const Node& child : node.children) {
    TRY(child.is(Node::Kind::Select) ? bind_subquery(child, stands, bound)
                                     : bind_into(child, stands, bound.operands.emplace_back()));
  }
  return type_compound(script_, bound);
}

Status ExpressionBinder::bind_subquery(const Node& select, Stands stands, Expression& bound) {
  if (is_in_window_) return no_subqueries(script_, select);
  subquery_stands_ = stands;
  bound.select = TRY(bind_query(binding_, select, {this, around_.common_tables}));
  return {};
}

}  // namespace flowsim::stream
