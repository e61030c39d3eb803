#include <fmt/core.h>

#include "base/text.hpp"
#include "engines/stream/syntax/parser.hpp"

namespace flowsim::stream {
namespace {

/// SQLite's precedence, loosest first.
enum Level {
  Or,
  And,
  Not,
  Test,
  Order,
  Bits,
  Addition,
  Product,
  Concatenation,
  Tightest,
  None = -1
};

/// SQLite's own limit on the depth of an expression.
constexpr std::size_t kLongestChain = 1000;

std::size_t height_of(const Node& node) {
  std::size_t height = 0;
  for (const Node* inner = &node; !inner->children.empty(); inner = &inner->children.front())
    ++height;
  return height;
}

Node around(Node::Kind kind, Node operand) {
  Node outer{kind, operand.first};
  outer.children.push_back(std::move(operand));
  return outer;
}

}  // namespace

int Parser::operator_level() const {
  if (peek().is("OR")) return Or;
  if (peek().is("AND")) return And;
  if (at_any({"=", "==", "<>", "!=", "IS", "IN", "BETWEEN", "LIKE", "GLOB", "ISNULL", "NOTNULL",
              "NOT"})) {
    return Test;
  }
  if (at_any({"<", "<=", ">", ">="})) return Order;
  if (at_any({"&", "|", "<<", ">>"})) return Bits;
  if (at_any({"+", "-"})) return Addition;
  if (at_any({"*", "/", "%"})) return Product;
  return at_any({"||", "->", "->>"}) ? Concatenation : None;
}

Result<Node> Parser::binary(int level) {
  Node left = TRY(peek().is("NOT") ? nested(&Parser::negation) : unary());
  for (int found = operator_level(); found >= level; found = operator_level()) {
    if (height_of(left) >= kLongestChain) {
      return error("nesting-limit", script_.locate(at_), "this expression has too many operators");
    }
    Node joined = around(Kind::Operation, std::move(left));
    if (peek().is("/")) joined.kind = Kind::Divide;
    if (found == Order || at_any({"=", "==", "<>", "!="})) joined.kind = Kind::Comparison;
    if (found == Test && !joined.is(Kind::Comparison)) {
      TRY(finish_test(joined));
    } else {
      ++at_;
      joined.children.push_back(TRY(binary(found + 1)));
    }
    left = close(std::move(joined));
  }
  return left;
}

Status Parser::finish_test(Node& test) {
  const auto operand = [&]() -> Status {
    test.children.push_back(TRY(binary(Order)));
    return {};
  };
  if (accept_any({"ISNULL", "NOTNULL"}) || accept({"NOT", "NULL"})) return {};
  if (accept("IS")) {
    test.kind = Kind::Comparison;
    accept("NOT");
    accept({"DISTINCT", "FROM"});
    return operand();
  }
  accept("NOT");
  if (accept("BETWEEN")) {
    test.kind = Kind::Comparison;
    TRY(operand());
    TRY(expect("AND"));
    return operand();
  }
  if (accept_any({"LIKE", "GLOB"})) {
    TRY(operand());
    return accept("ESCAPE") ? operand() : Status{};
  }
  if (!accept("IN")) return expected("`IN`, `BETWEEN`, `LIKE` or `NULL`");
  if (peek().is_name()) return add(test, &Parser::table);
  TRY(expect("("));
  if (at_select()) {
    TRY(add(test, &Parser::select));
  } else if (!peek().is(")")) {
    test.kind = Kind::Comparison;
    TRY(add_list(test, &Parser::expression));
  }
  return expect(")");
}

Result<Node> Parser::negation() {
  Node negated = open(Kind::Operation);
  ++at_;
  negated.children.push_back(TRY(binary(Not)));
  return close(std::move(negated));
}

Result<Node> Parser::unary() {
  if (Node signed_value = open(Kind::Operation); accept_any({"-", "+", "~"})) {
    signed_value.children.push_back(TRY(nested(&Parser::unary)));
    return close(std::move(signed_value));
  }
  Node value = TRY(primary());
  while (at_any({"[", "COLLATE"}) && height_of(value) < kLongestChain) {
    if (accept("COLLATE")) {
      TRY(name("a collation"));
      value = close(around(Kind::Collate, std::move(value)));
      continue;
    }
    ++at_;
    Node item = around(Kind::Subscript, std::move(value));
    TRY(add(item, &Parser::expression));
    TRY(expect("]"));
    value = close(std::move(item));
  }
  return value;
}

Result<Node> Parser::primary() {
  const bool literal_follows =
      peek(1).kind == sql::TokenKind::String || peek(1).kind == sql::TokenKind::Number;
  if (peek().is("(") || peek().is("EXISTS")) return parenthesised();
  if (peek().is("CASE")) return case_expression();
  if (peek().is("CAST")) return cast();
  if (peek().is("INTERVAL") && literal_follows) return interval();
  if (Node array = open(Kind::Array); accept("[")) {
    if (!peek().is("]")) TRY(add_list(array, &Parser::expression));
    TRY(expect("]"));
    return close(std::move(array));
  }
  if (!peek().is_name() || (peek().is("TIMESTAMP") && literal_follows) ||
      at_any({"NULL", "TRUE", "FALSE", "CURRENT_TIMESTAMP", "CURRENT_DATE", "CURRENT_TIME"})) {
    return literal();
  }
  if (at_any({"AND", "OR", "WHEN", "THEN", "ELSE", "HAVING", "LIMIT", "UNION", "ON", "DISTINCT"})) {
    return expected("an expression");
  }
  if (peek(1).is("(") && !peek().is("FROM")) return call();
  Node column = open(Kind::Column);
  column.name = TRY(name("an expression"));
  if (accept(".")) column.qualifier = std::exchange(column.name, TRY(name("a column")));
  return close(std::move(column));
}

Result<Node> Parser::literal() {
  Node value = open(accept("TIMESTAMP") ? Kind::Timestamp : Kind::Keyword);
  if (value.is(Kind::Timestamp)) value.first = at_ - 1;
  const sql::Token& token = peek();
  if (token.kind == sql::TokenKind::Symbol || token.kind == sql::TokenKind::Unclosed) {
    return expected("an expression");
  }
  if (token.kind == sql::TokenKind::Number && parse_interval(token.text)) return interval();
  if (value.is(Kind::Keyword)) {
    if (token.kind == sql::TokenKind::Number) value.kind = Kind::Number;
    if (token.kind == sql::TokenKind::String) value.kind = Kind::String;
    if (token.kind == sql::TokenKind::Parameter) value.kind = Kind::Parameter;
  }
  value.name = token.unquoted();
  ++at_;
  return close(std::move(value));
}

Result<Node> Parser::interval() {
  Node length = open(Kind::Interval);
  const bool is_spelt_out = accept("INTERVAL");
  const std::string written = peek().unquoted();
  length.name = written;
  if (is_spelt_out && !parse_interval(written)) {
    // The unit is the next word, or is inside the quotes with the number.
    const auto space = written.find(' ');
    const bool is_quoted_whole = space != std::string::npos;
    if (!is_quoted_whole) ++at_;
    const auto unit =
        parse_unit_name(is_quoted_whole ? written.substr(space + 1) : peek().unquoted());
    if (!unit) return expected("a unit, such as SECOND");
    length.name =
        written.substr(0, space).append(kUnitSpellings[static_cast<std::size_t>(*unit)].suffix);
  }
  if (!parse_interval(length.name)) {
    at_ = length.first;
    return expected("an interval, such as 30s or INTERVAL 5 MINUTE");
  }
  ++at_;
  return close(std::move(length));
}

Result<Node> Parser::parenthesised() {
  Node group = open(Kind::Operation);
  const bool tests_existence = accept("EXISTS");
  TRY(expect("("));
  const bool is_subquery = tests_existence || at_select();
  TRY(is_subquery ? add(group, &Parser::select) : add_list(group, &Parser::expression));
  TRY(expect(")"));
  if (!is_subquery && group.children.size() == 1) group.kind = Kind::Parenthesis;
  return close(std::move(group));
}

Result<Node> Parser::case_expression() {
  Node choice = open(Kind::Operation);
  ++at_;
  if (!peek().is("WHEN")) TRY(add(choice, &Parser::expression));
  do {
    TRY(expect("WHEN"));
    TRY(add(choice, &Parser::expression));
    TRY(expect("THEN"));
    TRY(add(choice, &Parser::expression));
  } while (peek().is("WHEN"));
  if (accept("ELSE")) TRY(add(choice, &Parser::expression));
  TRY(expect("END"));
  return close(std::move(choice));
}

Result<Node> Parser::cast() {
  Node converted = open(Kind::Cast);
  ++at_;
  TRY(expect("("));
  TRY(add(converted, &Parser::expression));
  TRY(expect("AS"));
  converted.name = TRY(column_type());
  TRY(expect(")"));
  return close(std::move(converted));
}

Result<Node> Parser::call() {
  Node called = open(Kind::Call);
  called.name = to_lower(peek().unquoted());
  at_ += 2;
  called.is_distinct = accept("DISTINCT");
  if (!accept("*") && !peek().is(")")) TRY(add_list(called, &Parser::expression));
  if (Node order = open(Kind::CallSuffix); accept({"ORDER", "BY"})) {
    TRY(add_list(order, &Parser::order_term));
    order.is_order = true;
    called.children.push_back(close(std::move(order)));
  }
  TRY(expect(")"));
  // quantile(p)(x) is quantile(x, p).
  if (called.name == "quantile" && called.children.size() == 1 && accept("(")) {
    called.children.insert(called.children.begin(), TRY(expression()));
    TRY(expect(")"));
  }
  TRY(call_suffixes(called));
  return close(std::move(called));
}

Status Parser::call_suffixes(Node& called) {
  if (Node filter = open(Kind::CallSuffix); accept({"FILTER", "(", "WHERE"})) {
    TRY(add(filter, &Parser::expression));
    TRY(expect(")"));
    called.children.push_back(close(std::move(filter)));
  }
  if (Node over = open(Kind::CallSuffix); accept("OVER")) {
    if (peek().is("(")) {
      TRY(add(over, &Parser::window_definition));
    } else {
      TRY(name("a window"));
    }
    called.children.push_back(close(std::move(over)));
  }
  return {};
}

Result<Node> Parser::window_definition() {
  Node window = open(Kind::Other);
  TRY(expect("("));
  if (peek().is_name() && !at_any({"PARTITION", "ORDER", "ROWS", "RANGE", "GROUPS"})) ++at_;
  if (accept({"PARTITION", "BY"})) TRY(add_list(window, &Parser::expression));
  if (accept({"ORDER", "BY"})) TRY(add_list(window, &Parser::order_term));
  TRY(at_any({"ROWS", "RANGE", "GROUPS"}) ? skip_to_close() : expect(")"));
  return close(std::move(window));
}

}  // namespace flowsim::stream
