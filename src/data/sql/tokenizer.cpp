#include "data/sql/tokenizer.hpp"

#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace flowsim::sql {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// To SQLite, every byte outside ASCII is a letter.
bool starts_word(char c) { return is_letter(c) || c == '_' || (c & 0x80) != 0; }
bool continues_word(char c) { return starts_word(c) || is_digit(c) || c == '$'; }

std::size_t word_end(std::string_view text, std::size_t at) {
  while (at < text.size() && continues_word(text[at])) ++at;
  return at;
}

/// A doubled quote stands for itself.
std::size_t quoted_end(std::string_view text, std::size_t open) {
  const char close = text[open] == '[' ? ']' : text[open];
  auto at = text.find(close, open + 1);
  while (close != ']' && at != kNowhere && at + 1 < text.size() && text[at + 1] == close) {
    at = text.find(close, at + 2);
  }
  return at == kNowhere ? kNowhere : at + 1;
}

/// Letters stay attached, so `5m` and `1_000` are each one token, as they are to SQLite.
std::size_t number_end(std::string_view text) {
  std::size_t at = 1;
  for (; at < text.size(); ++at) {
    const bool exponent_sign = (text[at] == '+' || text[at] == '-') &&
                               (text[at - 1] == 'e' || text[at - 1] == 'E') &&
                               !text.starts_with("0x") && !text.starts_with("0X");
    if (!continues_word(text[at]) && text[at] != '.' && !exponent_sign) break;
  }
  return at;
}

/// A parameter may go on with `::` and end in `(anything)`.
std::size_t parameter_end(std::string_view text) {
  std::size_t at = word_end(text, 1);
  while (text.substr(at).starts_with("::")) at = word_end(text, at + 2);
  if (at == 1 || !text.substr(at).starts_with('(')) return at;
  const auto close = text.find_first_of(") \t\n", at);
  return close != kNowhere && text[close] == ')' ? close + 1 : at;
}

std::size_t symbol_length(std::string_view text) {
  constexpr std::array<std::string_view, 10> kLong{
      "->>", "->", "||", "<=", ">=", "<>", "!=", "==", "<<", ">>"};
  for (const std::string_view symbol : kLong) {
    if (text.starts_with(symbol)) return symbol.size();
  }
  return 1;
}

/// The kind and length of the token that starts `text`. The length is kNowhere if a quote is open.
std::pair<TokenKind, std::size_t> measure(std::string_view text, Dialect dialect) {
  const char first = text.front();
  const char second = text.size() > 1 ? text[1] : '\0';
  if (first == '\'') return {TokenKind::String, quoted_end(text, 0)};
  if (first == '"' || first == '`' || (first == '[' && dialect == Dialect::Sqlite)) {
    return {TokenKind::QuotedName, quoted_end(text, 0)};
  }
  if ((first == 'x' || first == 'X') && second == '\'') {
    return {TokenKind::Blob, quoted_end(text, 1)};
  }
  if (starts_word(first)) return {TokenKind::Word, word_end(text, 0)};
  if (is_digit(first) || (first == '.' && is_digit(second))) {
    return {TokenKind::Number, number_end(text)};
  }
  // In stream SQL, `::` is a cast, and so never part of a parameter.
  if (first == ':' && dialect == Dialect::Stream) {
    if (second == ':') return {TokenKind::Symbol, 2};
    if (continues_word(second)) return {TokenKind::Parameter, word_end(text, 1)};
  }
  if (first == '?') return {TokenKind::Parameter, word_end(text, 1)};
  if ((first == '$' || first == ':' || first == '@') && continues_word(second)) {
    return {TokenKind::Parameter, parameter_end(text)};
  }
  return {TokenKind::Symbol, symbol_length(text)};
}

}  // namespace

bool Token::is(std::string_view spelling) const {
  return (kind == TokenKind::Word || kind == TokenKind::Symbol) &&
         equal_ignoring_case(text, spelling);
}

bool Token::is_any_of(std::initializer_list<std::string_view> spellings) const {
  return std::any_of(spellings.begin(), spellings.end(),
                     [&](std::string_view one) { return is(one); });
}

std::string Token::unquoted() const {
  if (kind != TokenKind::QuotedName && kind != TokenKind::String) return std::string{text};
  const std::string quote{text.back()};
  return replace_all(text.substr(1, text.size() - 2), quote + quote, quote);
}

std::size_t blank_length(std::string_view text) {
  ASSERT(!text.empty());
  if (text.starts_with("--")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text.starts_with("\uFEFF")) return 3;
  return is_space(text.front()) ? 1 : 0;
}

std::vector<Token> tokenize(std::string_view sql, Dialect dialect) {
  std::vector<Token> tokens;
  for (std::size_t at = 0; at < sql.size();) {
    if (const std::size_t blank = blank_length(sql.substr(at)); blank > 0) {
      at += blank;
      continue;
    }
    const auto [kind, length] = measure(sql.substr(at), dialect);
    tokens.push_back({length == kNowhere ? TokenKind::Unclosed : kind, sql.substr(at, length), at});
    at = tokens.back().end();
  }
  return tokens;
}

std::vector<Call> find_calls(const std::vector<Token>& tokens) {
  std::vector<Call> calls;
  // One for each parenthesis that is open. Those that follow no word have no token, and are
  // dropped.
  std::vector<Call> open;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.is("(")) {
      const bool named = i > 0 && tokens[i - 1].kind == TokenKind::Word;
      open.push_back({named ? to_lower(tokens[i - 1].text) : "", named ? &tokens[i - 1] : nullptr});
      if (i + 1 < tokens.size() && !tokens[i + 1].is(")")) open.back().arguments.emplace_back();
    } else if (open.empty()) {
      continue;
    } else if (token.is(")")) {
      if (open.back().token) calls.push_back(std::move(open.back()));
      open.pop_back();
    } else if (token.is(",")) {
      open.back().arguments.emplace_back();
    } else {
      open.back().arguments.back().push_back(&token);
    }
  }
  return calls;
}

std::string quote_name(std::string_view name) {
  return '"' + replace_all(name, "\"", "\"\"") + '"';
}

std::string quote_string(std::string_view text) {
  return '\'' + replace_all(text, "'", "''") + '\'';
}

}  // namespace flowsim::sql
