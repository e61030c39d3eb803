#include "base/text.hpp"
#include "engines/stream/syntax/parser.hpp"

namespace flowsim::stream {

Result<std::vector<Node>> Parser::statements() {
  std::vector<Node> parsed;
  while (!at_end()) {
    if (accept(";")) continue;
    parsed.push_back(TRY(statement()));
    if (!at_end() && !peek().is(";")) return expected("the end of the statement");
  }
  if (parsed.empty()) return expected("a statement");
  return parsed;
}

Result<Node> Parser::statement() {
  if (at_select()) return select();
  if (peek().is("INSERT")) return insert();
  Node created = open(Kind::CreateStream);
  if (!accept("CREATE")) return expected("SELECT, WITH, CREATE or INSERT");
  if (accept({"RANDOM", "STREAM"})) {
    created.kind = Kind::CreateRandomStream;
  } else if (accept({"MATERIALIZED", "VIEW"})) {
    created.kind = Kind::CreateView;
  } else if (accept("VIEW")) {
    created.kind = Kind::CreatePlainView;
  } else if (!accept("STREAM")) {
    return expected("STREAM, RANDOM STREAM, VIEW or MATERIALIZED VIEW");
  }
  accept({"IF", "NOT", "EXISTS"});
  created.name = TRY(name("a name"));
  const bool is_view = created.is(Kind::CreateView) || created.is(Kind::CreatePlainView);
  return is_view ? create_view(std::move(created)) : create_stream(std::move(created));
}

Result<Node> Parser::create_stream(Node created) {
  TRY(expect("("));
  TRY(add_list(created, &Parser::column_definition));
  TRY(expect(")"));
  TRY(clause(created, Kind::Settings, {"SETTINGS"}, &Parser::setting, true));
  return close(std::move(created));
}

Result<Node> Parser::column_definition() {
  Node column = open(Kind::ColumnDefinition);
  column.name = TRY(name("a column"));
  column.type_name = TRY(column_type());
  if (accept("DEFAULT")) TRY(add(column, &Parser::expression));
  return close(std::move(column));
}

// Any column may be null here, and the arguments of a type only say how it is stored.
Result<std::string> Parser::column_type() {
  std::size_t wrappers = 0;
  while (accept({"NULLABLE", "("}) || accept({"LOW_CARDINALITY", "("})) ++wrappers;
  std::string type = to_lower(TRY(name("a type")));
  if (accept("(")) TRY(skip_to_close());
  for (; wrappers > 0; --wrappers) TRY(expect(")"));
  return type;
}

Result<Node> Parser::create_view(Node created) {
  if (created.is(Kind::CreateView))
    created.target = accept("INTO") ? TRY(name("a stream")) : created.name;
  TRY(expect("AS"));
  TRY(add(created, &Parser::select));
  return close(std::move(created));
}

Result<Node> Parser::insert() {
  Node inserted = open(Kind::Insert);
  ++at_;
  TRY(expect("INTO"));
  inserted.name = TRY(name("a stream"));
  if (peek().is("(")) TRY(add_names(inserted));
  if (at_any({"SELECT", "WITH"})) {
    return expected("`VALUES`")
        .with_hint("to append the rows of a SELECT, write CREATE MATERIALIZED VIEW … INTO");
  }
  TRY(expect("VALUES"));
  TRY(add_list(inserted, &Parser::values_row));
  return close(std::move(inserted));
}

}  // namespace flowsim::stream
