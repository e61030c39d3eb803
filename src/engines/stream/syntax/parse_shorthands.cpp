// Proton's operators that SQLite lacks. Each is read as the cast or the call that it stands for, so
// that nothing after the parser has to know of them.

#include <utility>

#include "engines/stream/syntax/parser.hpp"

namespace flowsim::stream {

bool Parser::at_json_path() const {
  // With a space before it, `:name` is a parameter that has lost its operator.
  if (at_end() || script_.tokens[at_ - 1].end() != peek().offset) return false;
  return peek().text.starts_with(':') && !peek().is("::");
}

Result<Node> Parser::json_path(Node json) {
  Node path{Kind::Call, json.first, 0, "json_path_text"};
  path.children.push_back(std::move(json));
  do {
    Node key = open(Kind::String);
    if (peek().kind == sql::TokenKind::Parameter) {
      key.name = script_.tokens[at_++].text.substr(1);
    } else {
      // After the colon or a dot. Even a keyword may name a property.
      ++at_;
      if (!peek().is_name()) return expected("the name of a property");
      key.name = script_.tokens[at_++].unquoted();
    }
    path.children.push_back(close(std::move(key)));
  } while (peek().is("."));
  // A subscript counts from 1 and a JSON path from 0, and this could be meant as either.
  if (peek().is("[")) {
    return error("query-syntax", script_.locate(at_), "a path after `:` has no subscripts")
        .with_hint("write column ->> '$.name[0]', or json_extract_array(column, 'name')[1]");
  }
  return close(std::move(path));
}

Result<Node> Parser::cast_after(Node value) {
  Node converted{Kind::Cast, value.first};
  converted.children.push_back(std::move(value));
  TRY(expect("::"));
  converted.name = TRY(column_type());
  return close(std::move(converted));
}

void Parser::read_as_shift_of_time(Node& sum) {
  auto& operands = sum.children;
  const bool subtracts = sum.name == "-";
  const auto is_interval = [](const Node& operand) { return operand.bare().is(Kind::Interval); };
  if (is_interval(operands.front()) == is_interval(operands.back())) return;
  if (is_interval(operands.front())) {
    if (subtracts) return;
    std::swap(operands.front(), operands.back());
  }
  sum.kind = Kind::Call;
  sum.name = subtracts ? "subtract_interval" : "add_interval";
}

}  // namespace flowsim::stream
