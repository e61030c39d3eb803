#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "engines/stream/bind/expressions.hpp"
#include "engines/stream/bind/instants.hpp"

namespace flowsim::stream {
namespace {

/// The type of a call whose function does not say: that of the arguments which it gives back.
ValueType type_given_back(const Expression& call) {
  std::vector<const Expression*> given;
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    const Takes takes = call.function->takes(i, call.operands.size());
    if (takes == Takes::Result || takes == Takes::Extreme) given.push_back(&call.operands[i]);
  }
  // A window's own aggregates pick a value as it is, so those over tables must too.
  if (is_aggregate_call(call) && given.size() == 1) return given.front()->type;
  return type_of_choice(given);
}

/// Whether it is such as `RANGE 60 PRECEDING`, which does arithmetic on the key of the order.
bool measures_range(const Script& script, const Node& frame) {
  if (!script.tokens[frame.first].is("RANGE")) return false;
  for (std::size_t i = frame.first + 1; i < frame.last; ++i) {
    if (script.tokens[i].is_any_of({"PRECEDING", "FOLLOWING"}) &&
        !script.tokens[i - 1].is("UNBOUNDED"))
      return true;
  }
  return false;
}

}  // namespace

std::vector<Argument> arguments_of(const Script& script, const Expression& call) {
  std::vector<Argument> arguments;
  arguments.reserve(call.operands.size());
  for (const Expression& operand : call.operands) {
    std::optional<std::string> literal = string_in(operand);
    if (operand.is(Expression::Kind::Interval)) literal = operand.name;
    if (!literal && operand.is(Expression::Kind::Literal)) literal = to_lower(operand.name);
    arguments.push_back({operand.type, std::move(literal), script.locate(*operand.written)});
  }
  return arguments;
}

Status ExpressionBinder::bind_call(const Node& node, std::string_view name, Stands stands,
                                   Expression& call) {
  const std::span<const Node> arguments = node.arguments();
  call.kind = Expression::Kind::Call;
  call.function = TRY(find_function(name, arguments.size()).at(script_.locate(node)));
  const Function& function = *call.function;
  if (function.kind == Function::Kind::OverRows && node.find(Node::Kind::Over) == nullptr) {
    return script_.fault("sql-error", node, fmt::format("{} needs an OVER (…) here", name))
        .with_hint("it works over tables, or in an outer query over a window's results");
  }
  const bool folds =
      function.kind == Function::Kind::Aggregate && node.find(Node::Kind::Over) == nullptr;
  // In a subquery, it may be an aggregate of the enclosing SELECT.
  if (folds && stands == Stands::AmongRows && (around_.names == nullptr || is_in_window_)) {
    return script_
        .fault("bad-query", node, "an aggregate cannot stand here, where there are only rows")
        .with_hint("to filter on an aggregate, use HAVING");
  }
  if (folds) stands = Stands::AmongRows;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Node& bare = arguments[i].bare();
    if (bare.is(Node::Kind::Interval) && function.takes(i, arguments.size()) == Takes::Interval) {
      call.operands.push_back({Expression::Kind::Interval, ValueType::Unknown, &bare, bare.name});
    } else {
      call.operands.push_back(TRY(bind(arguments[i], stands)));
    }
  }
  if (node.is_distinct || arguments.size() < node.children.size())
    TRY(bind_call_clauses(node, stands, call));
  if (is_window_function(call)) TRY(note_window_kind(node, name.substr(0, name.find('_'))));
  TRY(read_arguments(script_, call));
  const std::vector<Argument> known = arguments_of(script_, call);
  TRY(check_constants(function, known).at(script_.locate(node)));
  call.type = result_type(function, known);
  if (call.type == ValueType::Unknown) call.type = type_given_back(call);
  // A time that is shifted and then compared is read as one that is only compared.
  const std::string& zone = binding_.environment.time_zone;
  if (!zone.empty() && arguments.size() == 2 &&
      (name == "add_interval" || name == "subtract_interval")) {
    call.operands.push_back(
        {Expression::Kind::Literal, ValueType::Text, &node, sql::quote_string(zone)});
  }
  return {};
}

Status ExpressionBinder::bind_call_clauses(const Node& node, Stands stands, Expression& call) {
  CallClauses clauses{.is_distinct = node.is_distinct};
  if (const Node* order = node.find(Node::Kind::OrderBy)) {
    for (const Node& term : order->children)
      clauses.order_by.push_back(TRY(bind_order_term(term, stands)));
  }
  if (const Node* filter = node.find(Node::Kind::Where))
    clauses.filter = TRY(bind_condition(filter->children.front(), stands));
  if (const Node* over = node.find(Node::Kind::Over))
    TRY(bind_over(*over, stands, clauses.over.emplace()));
  if (call.function->kind == Function::Kind::Scalar) {
    return script_.fault(
        "bad-query", node,
        fmt::format("{} is no aggregate, so has no DISTINCT, ORDER BY, FILTER or OVER",
                    call.function->name));
  }
  call.clauses = std::make_shared<const CallClauses>(std::move(clauses));
  return {};
}

Status ExpressionBinder::bind_over(const Node& definition, Stands stands, Over& over) {
  if (!definition.name.empty()) {
    const Node* base = nullptr;
    const Node* named = core_ != nullptr ? core_->find(Node::Kind::Windows) : nullptr;
    // One in the WINDOW clause can build only on those before it.
    for (std::size_t i = 0; named != nullptr && i < named->children.size(); ++i) {
      const Node& other = named->children[i];
      if (other.holds(definition)) break;
      if (equal_ignoring_case(other.alias, definition.name)) base = &other;
    }
    if (base == nullptr) {
      return script_.fault("bad-query", definition,
                           fmt::format("no WINDOW clause defines `{}`", definition.name));
    }
    TRY(bind_over(*base, stands, over));
  }
  const Node* partition = definition.find(Node::Kind::PartitionBy);
  const Node* order = definition.find(Node::Kind::OrderBy);
  if (!definition.name.empty() &&
      (partition != nullptr || (order != nullptr && !over.order_by.empty()))) {
    return script_.fault("bad-query", definition,
                         fmt::format("this cannot replace a clause of `{}`", definition.name));
  }
  for (std::size_t i = 0; partition != nullptr && i < partition->children.size(); ++i)
    over.partition_by.push_back(TRY(bind(partition->children[i], stands)));
  for (std::size_t i = 0; order != nullptr && i < order->children.size(); ++i)
    over.order_by.push_back(TRY(bind_order_term(order->children[i], stands)));
  const Node* frame = definition.find(Node::Kind::Frame);
  if (frame == nullptr) return {};
  over.frame = frame;
  if (over.order_by.empty() || !measures_range(script_, *frame)) return {};
  return read_as_number(script_, over.order_by.front().key);
}

Status ExpressionBinder::note_window_kind(const Node& node, std::string_view kind) {
  if (window_kind_.empty()) window_kind_ = kind;
  if (window_kind_ == kind) return {};
  return script_
      .fault("mixed-windows", node,
             fmt::format("this SELECT mixes {} and {} windows", window_kind_, kind))
      .with_hint("use one kind of window, or write a SELECT for each");
}

}  // namespace flowsim::stream
