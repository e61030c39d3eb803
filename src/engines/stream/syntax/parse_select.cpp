#include "base/text.hpp"
#include "engines/stream/syntax/parser.hpp"

namespace flowsim::stream {

Status Parser::clause(Node& parent, Kind kind, Words keywords, Rule item, bool is_list) {
  Node part = open(kind);
  if (!accept(keywords)) return {};
  if (kind == Kind::With) accept("RECURSIVE");
  TRY(is_list ? add_list(part, item) : add(part, item));
  parent.children.push_back(close(std::move(part)));
  return {};
}

Result<Node> Parser::select_body() {
  Node query = open(Kind::Select);
  TRY(clause(query, Kind::With, {"WITH"}, &Parser::common_table, true));
  do {
    TRY(add(query, &Parser::core));
  } while (accept({"UNION", "ALL"}) || accept_any({"UNION", "EXCEPT", "INTERSECT"}));
  TRY(clause(query, Kind::OrderBy, {"ORDER", "BY"}, &Parser::order_term, true));
  TRY(limits(query));
  if (peek().is("EMIT")) TRY(add(query, &Parser::emit));
  TRY(clause(query, Kind::Settings, {"SETTINGS"}, &Parser::setting, true));
  return close(std::move(query));
}

Result<Node> Parser::common_table() {
  Node common = open(Kind::CommonTable);
  common.name = TRY(name("a name"));
  common.lists_columns = accept("(");
  if (common.lists_columns) TRY(skip_to_close());
  TRY(expect("AS"));
  if (!accept("MATERIALIZED")) accept({"NOT", "MATERIALIZED"});
  TRY(expect("("));
  TRY(add(common, &Parser::select));
  TRY(expect(")"));
  return close(std::move(common));
}

Result<Node> Parser::core() {
  Node simple = open(Kind::Core);
  if (accept("VALUES")) {
    do {
      TRY(expect("("));
      TRY(add_list(simple, &Parser::expression));
      TRY(expect(")"));
    } while (accept(","));
    return close(std::move(simple));
  }
  TRY(expect("SELECT"));
  simple.is_distinct = accept("DISTINCT");
  accept("ALL");
  TRY(add_list(simple, &Parser::result_column));
  if (accept("FROM")) TRY(add(simple, &Parser::joins));
  TRY(clause(simple, Kind::Where, {"WHERE"}, &Parser::expression, false));
  TRY(clause(simple, Kind::PartitionBy, {"PARTITION", "BY"}, &Parser::expression, true));
  TRY(clause(simple, Kind::GroupBy, {"GROUP", "BY"}, &Parser::expression, true));
  TRY(clause(simple, Kind::Having, {"HAVING"}, &Parser::expression, false));
  TRY(clause(simple, Kind::Other, {"WINDOW"}, &Parser::named_window, true));
  return close(std::move(simple));
}

Result<Node> Parser::result_column() {
  Node column = open(Kind::Star);
  if (peek().is_name() && peek(1).is(".") && peek(2).is("*")) at_ += 2;
  if (accept("*")) return close(std::move(column));
  column.kind = Kind::ResultColumn;
  TRY(add(column, &Parser::expression));
  const Node& value = column.children.front();
  column.name = column.alias = TRY(alias());
  if (column.alias.empty())
    column.name = value.is(Kind::Column) ? value.name : script_.text_of(value);
  return close(std::move(column));
}

Result<Node> Parser::joins() {
  Node from = open(Kind::From);
  while (true) {
    TRY(add(from, &Parser::table));
    if (accept("ON")) TRY(add(from, &Parser::expression));
    if (accept({"USING", "("})) TRY(skip_to_close());
    if (accept(",")) continue;
    if (!at_any({"NATURAL", "LEFT", "RIGHT", "FULL", "INNER", "CROSS", "JOIN"})) break;
    while (accept_any({"NATURAL", "LEFT", "RIGHT", "FULL", "OUTER", "INNER", "CROSS"})) {
    }
    TRY(expect("JOIN"));
  }
  return close(std::move(from));
}

Result<Node> Parser::table() {
  Node source = open(Kind::Table);
  if (accept("(")) {
    source.kind = Kind::Other;
    source.children.push_back(TRY(at_select() ? select() : nested(&Parser::joins)));
    TRY(expect(")"));
  } else if (accept({"TABLE", "("})) {
    source.name = TRY(name("a stream"));
    TRY(expect(")"));
  } else {
    const bool is_window = at_any({"TUMBLE", "HOP", "SESSION"});
    source.name = TRY(name("a stream"));
    if (accept("(")) {
      source.kind = is_window ? Kind::WindowSource : Kind::Other;
      source.name = to_lower(source.name);
      TRY(add_list(source, &Parser::expression));
      TRY(expect(")"));
    }
  }
  if (!at_any({"AND", "OR", "THEN", "ELSE", "END", "WHEN"})) source.alias = TRY(alias());
  return close(std::move(source));
}

Result<Node> Parser::named_window() {
  TRY(name("a window"));
  TRY(expect("AS"));
  return window_definition();
}

Result<Node> Parser::order_term() {
  Node term = open(Kind::OrderTerm);
  TRY(add(term, &Parser::expression));
  term.is_descending = !accept("ASC") && accept("DESC");
  term.nulls_last = term.is_descending;
  if (accept("NULLS")) {
    term.nulls_last = peek().is("LAST");
    if (!accept_any({"FIRST", "LAST"})) return expected("`FIRST` or `LAST`");
  }
  return close(std::move(term));
}

Status Parser::limits(Node& query) {
  while (peek().is("LIMIT") && !query.find(Kind::Limit)) {
    Node limit = open(Kind::Limit);
    ++at_;
    TRY(add(limit, &Parser::expression));
    if (!query.find(Kind::LimitBy) && accept("BY")) {
      limit.kind = Kind::LimitBy;
      TRY(add_list(limit, &Parser::expression));
    } else if (accept_any({"OFFSET", ","})) {
      TRY(add(limit, &Parser::expression));
    }
    query.children.push_back(close(std::move(limit)));
  }
  return {};
}

Result<Node> Parser::emit() {
  Node options = open(Kind::Emit);
  ++at_;
  accept("STREAM");
  do {
    TRY(add(options, &Parser::emit_option));
  } while (accept_any({",", "AND"}) ||
           at_any({"AFTER", "ON", "WITH", "PERIODIC", "TIMEOUT", "REPEAT"}));
  return close(std::move(options));
}

Result<Node> Parser::emit_option() {
  Node option = open(Kind::Setting);
  if (accept({"AFTER", "WATERMARK"}) || accept({"AFTER", "WINDOW", "CLOSE"})) {
    option.name = "close";
  } else if (accept({"ON", "UPDATE"})) {
    option.name = "update";
  } else if (accept("REPEAT")) {
    option.name = "repeat";
  } else {
    accept("WITH");
    option.name = peek().is("BATCH") ? "periodic" : to_lower(peek().text);
    if (!accept_any({"DELAY", "TIMEOUT", "PERIODIC", "BATCH"})) {
      return expected("AFTER WATERMARK, WITH DELAY, ON UPDATE, PERIODIC or TIMEOUT");
    }
    TRY(add(option, &Parser::interval));
  }
  return close(std::move(option));
}

Result<Node> Parser::setting() {
  Node option = open(Kind::Setting);
  option.name = to_lower(TRY(name("a setting")));
  TRY(expect("="));
  TRY(add(option, &Parser::unary));
  return close(std::move(option));
}

}  // namespace flowsim::stream
