#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"
#include "engines/stream/syntax/parser.hpp"

namespace flowsim::stream {
namespace {

bool is_word_of_join(const sql::Token& token) {
  return token.is_any_of({"NATURAL", "LEFT", "RIGHT", "FULL", "OUTER", "INNER", "CROSS", "JOIN"});
}

}  // namespace

Result<Node> Parser::joins() {
  Node from = open(Kind::From);
  do {
    Node join = open(Kind::Join);
    if (!from.children.empty() && !accept(",")) TRY(join_words(join));
    TRY(add(join, &Parser::aliased_source));
    TRY(clause(join, Kind::On, {"ON"}, &Parser::expression, false));
    if (join.children.size() == 1 && accept("USING")) TRY(add_names(join));
    if (join.children.size() > 1 && (from.children.empty() || join.is_natural)) {
      return script_.fault("query-syntax", join.children[1],
                           "ON and USING go with a JOIN that is not NATURAL");
    }
    from.children.push_back(close(std::move(join)));
    TRY(refuse_other_join());
  } while (peek().is(",") || is_word_of_join(peek()));
  return close(std::move(from));
}

Status Parser::join_words(Node& join) {
  join.is_natural = accept("NATURAL");
  join.name = first_of({"LEFT", "RIGHT", "FULL", "CROSS"});
  accept(join.name.empty() || join.name == "CROSS" ? "INNER" : "OUTER");
  TRY(refuse_other_join());
  return expect("JOIN");
}

// To SQLite such a word is an alias of the table before it, which would leave a plain join.
Status Parser::refuse_other_join() const {
  if (!at_any({"ASOF", "ANTI", "SEMI", "LATEST", "ANY"}) || !is_word_of_join(peek(1))) return {};
  std::string hint =
      "join a subquery that picks one row for each key, with row_number() or arg_max";
  if (peek().is("ANTI")) hint = "write WHERE NOT EXISTS (SELECT …)";
  if (peek().is("SEMI")) hint = "write WHERE EXISTS (SELECT …)";
  return error("bad-query", script_.locate(at_),
               fmt::format("there is no {} JOIN here", peek().text))
      .with_hint(hint + "; for an alias of that name, write AS before it");
}

Result<Node> Parser::aliased_source() {
  Node named = TRY(source());
  TRY(refuse_other_join());
  named.alias = TRY(alias());
  return close(std::move(named));
}

Result<Node> Parser::source() {
  Node read = open(Kind::Table);
  if (accept("(")) {
    read.kind = Kind::Subquery;
    if (at_select()) {
      TRY(add(read, &Parser::select));
    } else {
      read = TRY(nested(&Parser::joins));
    }
    TRY(expect(")"));
  } else if (accept({"TABLE", "("})) {
    read.name = TRY(name("a stream"));
    read.is_table = true;
    TRY(expect(")"));
  } else {
    const bool is_window = at_any({"TUMBLE", "HOP", "SESSION"});
    read.name = TRY(name("a stream"));
    if (accept("(")) {
      read.kind = is_window ? Kind::WindowSource : Kind::TableFunction;
      read.name = to_lower(read.name);
      if (is_window) read.children.push_back(TRY(nested(&Parser::source)));
      if (!is_window || accept(",")) TRY(add_list(read, &Parser::expression));
      TRY(expect(")"));
    }
  }
  return close(std::move(read));
}

Result<Node> Parser::whole_table() {
  Node part = TRY(source());
  for (const Kind kind : {Kind::Join, Kind::From, Kind::Core, Kind::Select}) {
    Node outer{kind, part.first, part.last};
    if (kind == Kind::Core) outer.children.push_back({Kind::Star, part.first, part.last});
    outer.children.push_back(std::move(part));
    part = std::move(outer);
  }
  return part;
}

}  // namespace flowsim::stream
