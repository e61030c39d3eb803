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
  std::string compounded_by;
  do {
    TRY(add(query, &Parser::core));
    query.children.back().name = compounded_by;
    compounded_by =
        accept({"UNION", "ALL"}) ? "UNION ALL" : first_of({"UNION", "EXCEPT", "INTERSECT"});
  } while (!compounded_by.empty());
  TRY(clause(query, Kind::OrderBy, {"ORDER", "BY"}, &Parser::order_term, true));
  TRY(limits(query));
  if (peek().is("EMIT")) {
    // EMIT STREAM alone changes nothing.
    if (Node options = TRY(emit()); !options.children.empty())
      query.children.push_back(std::move(options));
  }
  TRY(clause(query, Kind::Settings, {"SETTINGS"}, &Parser::setting, true));
  return close(std::move(query));
}

Result<Node> Parser::common_table() {
  Node common = open(Kind::CommonTable);
  common.name = TRY(name("a name"));
  if (peek().is("(")) TRY(add_names(common));
  TRY(expect("AS"));
  if (Node hint = open(Kind::Keyword); accept("MATERIALIZED") || accept({"NOT", "MATERIALIZED"})) {
    hint.name = at_ - hint.first == 1 ? "MATERIALIZED" : "NOT MATERIALIZED";
    common.children.push_back(close(std::move(hint)));
  }
  TRY(expect("("));
  TRY(add(common, &Parser::select));
  TRY(expect(")"));
  return close(std::move(common));
}

Result<Node> Parser::core() {
  Node simple = open(Kind::Core);
  if (accept("VALUES")) {
    TRY(add_list(simple, &Parser::values_row));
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
  TRY(clause(simple, Kind::Windows, {"WINDOW"}, &Parser::named_window, true));
  return close(std::move(simple));
}

Result<Node> Parser::values_row() {
  Node row = open(Kind::Row);
  TRY(expect("("));
  TRY(add_list(row, &Parser::expression));
  TRY(expect(")"));
  return close(std::move(row));
}

Result<Node> Parser::result_column() {
  Node column = open(Kind::Star);
  if (peek().is_name() && peek(1).is(".") && peek(2).is("*")) {
    column.qualifier = peek().unquoted();
    at_ += 2;
  }
  if (accept("*")) return close(std::move(column));
  column.kind = Kind::ResultColumn;
  TRY(add(column, &Parser::expression));
  const Node& value = column.children.front();
  column.name = column.alias = TRY(alias());
  if (column.alias.empty())
    column.name = value.is(Kind::Column) ? value.name : script_.text_of(value);
  return close(std::move(column));
}

Result<Node> Parser::named_window() {
  const std::string defined = TRY(name("a window"));
  TRY(expect("AS"));
  Node window = TRY(window_definition());
  window.alias = defined;
  return window;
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
    } else if (accept("OFFSET")) {
      TRY(add(limit, &Parser::expression));
    } else if (accept(",")) {
      limit.children.insert(limit.children.begin(), TRY(expression()));
    }
    query.children.push_back(close(std::move(limit)));
  }
  return {};
}

Result<Node> Parser::emit() {
  Node options = open(Kind::Emit);
  ++at_;
  const bool says_stream = accept("STREAM");
  if (says_stream && (at_end() || at_any({";", ")", "SETTINGS"}))) return close(std::move(options));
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
