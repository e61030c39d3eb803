#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace flowsim::sql {

enum class TokenKind { Word, QuotedName, String, Blob, Number, Parameter, Symbol, Unclosed };

/// A token as SQLite would cut it. `text` is a view of the SQL.
struct Token {
  TokenKind kind;
  std::string_view text;
  std::size_t offset;

  /// Whether this is that symbol, or that unquoted word in any case.
  bool is(std::string_view spelling) const;
  bool is_any_of(std::initializer_list<std::string_view> spellings) const;
  bool is_name() const { return kind == TokenKind::Word || kind == TokenKind::QuotedName; }
  std::size_t end() const { return offset + text.size(); }
  /// What a name or a string says, without its quotes.
  std::string unquoted() const;
};

/// To SQLite, `[a]` is a quoted name and `::` may be part of a parameter's. In stream SQL they are
/// an array and a cast.
enum class Dialect { Sqlite, Stream };

/// Leaves out white space and comments. Never fails: a quote that is not closed makes the rest of
/// the text one Unclosed token.
std::vector<Token> tokenize(std::string_view sql, Dialect dialect = Dialect::Sqlite);

/// A call `name(…)` among tokens.
struct Call {
  /// In lower case.
  std::string name;
  const Token* token;
  /// The tokens of each argument.
  std::vector<std::vector<const Token*>> arguments;
};

/// Every word that is followed by parentheses, innermost first. The tokens of a nested call
/// appear in that call alone, apart from its name.
std::vector<Call> find_calls(const std::vector<Token>& tokens);

std::string quote_name(std::string_view name);
std::string quote_string(std::string_view text);

/// Of the comment or the white space character that starts `text`, or 0.
std::size_t blank_length(std::string_view text);

}  // namespace flowsim::sql
