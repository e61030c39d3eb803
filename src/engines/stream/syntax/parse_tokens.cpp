#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "engines/stream/syntax/parser.hpp"

namespace flowsim::stream {

const sql::Token& Parser::peek(std::size_t ahead) const {
  static const sql::Token kEnd{sql::TokenKind::Symbol, "", 0};
  return at_ + ahead < script_.tokens.size() ? script_.tokens[at_ + ahead] : kEnd;
}

bool Parser::at_any(Words words) const { return peek().is_any_of(words); }

bool Parser::accept(Words sequence) {
  std::size_t ahead = 0;
  for (const std::string_view word : sequence) {
    if (!peek(ahead++).is(word)) return false;
  }
  at_ += ahead;
  return true;
}

bool Parser::accept_any(Words words) {
  if (!at_any(words)) return false;
  ++at_;
  return true;
}

std::string Parser::first_of(Words words) {
  for (const std::string_view word : words) {
    if (accept(word)) return std::string{word};
  }
  return {};
}

Status Parser::expect(std::string_view word) {
  return accept(word) ? Status{} : expected(fmt::format("`{}`", word));
}

Diagnostic Parser::expected(std::string_view what) const {
  if (peek().kind == sql::TokenKind::Unclosed) {
    return error("query-syntax", script_.locate(at_), "this quote is never closed");
  }
  const std::string found = at_end() ? "the end" : fmt::format("`{}`", abbreviate(peek().text, 40));
  return error("query-syntax", script_.locate(at_),
               fmt::format("expected {}, and found {}", what, found));
}

Result<std::string> Parser::name(std::string_view what) {
  if (!peek().is_name() || at_any({"SELECT", "FROM", "WHERE", "GROUP", "ORDER", "AS", "JOIN"})) {
    return expected(what);
  }
  return script_.tokens[at_++].unquoted();
}

Result<std::string> Parser::alias() {
  if (accept("AS")) {
    if (peek().kind == sql::TokenKind::String) return script_.tokens[at_++].unquoted();
    return name("a name");
  }
  const bool ends_here =
      !peek().is_name() ||
      at_any({"FROM",  "WHERE",  "PARTITION", "GROUP", "HAVING", "WINDOW",    "ORDER",
              "LIMIT", "EMIT",   "SETTINGS",  "UNION", "EXCEPT", "INTERSECT", "JOIN",
              "LEFT",  "RIGHT",  "FULL",      "INNER", "CROSS",  "NATURAL",   "ON",
              "USING", "SELECT", "CREATE",    "INSERT"});
  return ends_here ? std::string{} : name("a name");
}

Status Parser::skip_to_close() {
  for (std::size_t depth = 1; depth > 0; ++at_) {
    if (at_end() || peek().is(";") || peek().kind == sql::TokenKind::Unclosed)
      return expected("`)`");
    if (peek().is("(")) ++depth;
    if (peek().is(")")) --depth;
  }
  return {};
}

Node Parser::close(Node node) const {
  node.last = at_;
  return node;
}

Result<Node> Parser::nested(Rule rule) {
  if (++depth_ > kMaxNesting) {
    return error("nesting-limit", script_.locate(at_),
                 fmt::format("this query nests deeper than the limit of {}", kMaxNesting));
  }
  auto node = (this->*rule)();
  --depth_;
  return node;
}

Status Parser::add(Node& parent, Rule rule) {
  parent.children.push_back(TRY((this->*rule)()));
  return {};
}

Status Parser::add_list(Node& parent, Rule rule) {
  do {
    TRY(add(parent, rule));
  } while (accept(","));
  return {};
}

Status Parser::add_names(Node& parent) {
  TRY(expect("("));
  do {
    Node column = open(Kind::Column);
    column.name = TRY(name("a column"));
    parent.children.push_back(close(std::move(column)));
  } while (accept(","));
  return expect(")");
}

}  // namespace flowsim::stream
