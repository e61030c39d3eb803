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

/// One spelling for each operator or keyword.
std::string spelling_of(const sql::Token& token) {
  if (token.is("==")) return "=";
  if (token.is("!=")) return "<>";
  std::string spelling{token.text};
  for (char& letter : spelling) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return spelling;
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
    if (found == Order || at_any({"=", "==", "<>", "!="})) joined.kind = Kind::Comparison;
    if (found == Test && !joined.is(Kind::Comparison)) {
      TRY(finish_test(joined));
    } else {
      joined.name = spelling_of(script_.tokens[at_++]);
      joined.children.push_back(TRY(binary(found + 1)));
    }
    if (found == Addition) read_as_shift_of_time(joined);
    left = close(std::move(joined));
  }
  return left;
}

Status Parser::finish_test(Node& test) {
  const auto operand = [&]() -> Status {
    test.children.push_back(TRY(binary(Order)));
    return {};
  };
  if (accept("ISNULL")) {
    test.name = "ISNULL";
    return {};
  }
  if (accept("NOTNULL") || accept({"NOT", "NULL"})) {
    test.name = "NOTNULL";
    return {};
  }
  if (accept("IS")) {
    test.kind = Kind::Comparison;
    const bool says_not = accept("NOT");
    test.name = says_not == accept({"DISTINCT", "FROM"}) ? "IS" : "IS NOT";
    return operand();
  }
  test.name = accept("NOT") ? "NOT " : "";
  test.name += spelling_of(peek());
  if (accept_any({"LIKE", "GLOB"})) {
    TRY(operand());
    return accept("ESCAPE") ? operand() : Status{};
  }
  test.kind = Kind::Comparison;
  if (accept("BETWEEN")) {
    TRY(operand());
    TRY(expect("AND"));
    return operand();
  }
  if (!accept("IN")) return expected("`IN`, `BETWEEN`, `LIKE` or `NULL`");
  if (peek().is_name()) return add(test, &Parser::whole_table);
  TRY(expect("("));
  if (at_select()) {
    TRY(add(test, &Parser::select));
  } else if (!peek().is(")")) {
    TRY(add_list(test, &Parser::expression));
  }
  return expect(")");
}

Result<Node> Parser::negation() {
  Node negated = open(Kind::Operation);
  negated.name = "NOT";
  ++at_;
  negated.children.push_back(TRY(binary(Not)));
  return close(std::move(negated));
}

Result<Node> Parser::unary() {
  if (Node signed_value = open(Kind::Operation); accept_any({"-", "+", "~"})) {
    signed_value.name = script_.tokens[at_ - 1].text;
    signed_value.children.push_back(TRY(nested(&Parser::unary)));
    return close(std::move(signed_value));
  }
  Node value = TRY(primary());
  while ((at_any({"[", "COLLATE", "::"}) || at_json_path()) && height_of(value) < kLongestChain) {
    if (peek().text.starts_with(':')) {
      value = TRY(peek().is("::") ? cast_after(std::move(value)) : json_path(std::move(value)));
      continue;
    }
    if (accept("COLLATE")) {
      const std::string collation = to_lower(TRY(name("a collation")));
      value = close(around(Kind::Collate, std::move(value)));
      value.name = collation;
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
  value.name = value.is(Kind::Keyword) ? spelling_of(token) : token.unquoted();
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
  Node group = open(Kind::Row);
  if (accept("EXISTS")) group.kind = Kind::Exists;
  TRY(expect("("));
  if (group.is(Kind::Row) && at_select()) group.kind = Kind::Subquery;
  TRY(group.is(Kind::Row) ? add_list(group, &Parser::expression) : add(group, &Parser::select));
  TRY(expect(")"));
  if (group.is(Kind::Row) && group.children.size() == 1) group.kind = Kind::Parenthesis;
  return close(std::move(group));
}

Result<Node> Parser::case_expression() {
  Node choice = open(peek(1).is("WHEN") ? Kind::Case : Kind::CaseOf);
  ++at_;
  if (choice.is(Kind::CaseOf)) TRY(add(choice, &Parser::expression));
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
  if (called.name == "extract" && peek(1).is("FROM")) {
    return script_.fault("query-syntax", called, "there is no extract(… FROM …) here")
        .with_hint("write format_datetime(t, '%H'), or the like");
  }
  called.is_distinct = accept("DISTINCT");
  if (!accept("*") && !peek().is(")")) TRY(add_list(called, &Parser::expression));
  TRY(clause(called, Kind::OrderBy, {"ORDER", "BY"}, &Parser::order_term, true));
  TRY(expect(")"));
  // quantile(p)(x) is quantile(x, p).
  if (called.name == "quantile" && called.children.size() == 1 && accept("(")) {
    called.children.insert(called.children.begin(), TRY(expression()));
    TRY(expect(")"));
  }
  if (peek().is("(")) {
    return script_
        .fault("query-syntax", called, fmt::format("{} has one list of arguments", called.name))
        .with_hint("put them all in it, the value first");
  }
  TRY(call_suffixes(called));
  return close(std::move(called));
}

Status Parser::call_suffixes(Node& called) {
  if (accept({"FILTER", "("})) {
    if (!peek().is("WHERE")) return expected("`WHERE`");
    TRY(clause(called, Kind::Where, {"WHERE"}, &Parser::expression, false));
    TRY(expect(")"));
  }
  if (!accept("OVER")) return {};
  if (peek().is("(")) return add(called, &Parser::window_definition);
  Node over = open(Kind::Over);
  over.name = TRY(name("a window"));
  called.children.push_back(close(std::move(over)));
  return {};
}

Result<Node> Parser::window_definition() {
  Node window = open(Kind::Over);
  TRY(expect("("));
  if (peek().is_name() && !at_any({"PARTITION", "ORDER", "ROWS", "RANGE", "GROUPS"}))
    window.name = TRY(name("a window"));
  TRY(clause(window, Kind::PartitionBy, {"PARTITION", "BY"}, &Parser::expression, true));
  TRY(clause(window, Kind::OrderBy, {"ORDER", "BY"}, &Parser::order_term, true));
  if (at_any({"ROWS", "RANGE", "GROUPS"})) {
    Node& frame = window.children.emplace_back(open(Kind::Frame));
    TRY(skip_to_close());
    frame.last = at_ - 1;
  } else {
    TRY(expect(")"));
  }
  return close(std::move(window));
}

}  // namespace flowsim::stream
