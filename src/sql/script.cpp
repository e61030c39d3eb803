#include "sql/script.hpp"

#include <sqlite3.h>

#include "base/text.hpp"
#include "sql/tokenizer.hpp"

namespace flowsim::sql {
namespace {

/// Only a trigger has semicolons inside it, and it ends at `END;`. Asking SQLite about the others
/// would make a long trigger quadratic.
bool ends_statement(std::string_view sql, const Token& first, const Token& semicolon,
                    bool in_trigger) {
  if (in_trigger && !(&semicolon - 1)->is("END")) return false;
  const std::string statement{sql.substr(first.offset, semicolon.end() - first.offset)};
  return sqlite3_complete(statement.c_str()) != 0;
}

}  // namespace

Result<Script> split_script(MappedText block, Ending ending) {
  const auto shared = std::make_shared<const MappedText>(std::move(block));
  const std::string_view sql = shared->text();
  if (const auto nul = sql.find('\0'); nul != std::string_view::npos) {
    return error("sql-error", shared->locate(nul), "SQL cannot hold a NUL byte");
  }

  const std::vector<Token> tokens = tokenize(sql);
  Script script;
  const Token* first = nullptr;
  bool in_trigger = false;
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::Unclosed) {
      return error("sql-error", shared->locate(token.offset), "this quote is never closed");
    }
    if (!token.is(";")) {
      if (!first) first = &token;
    } else if (first) {
      in_trigger = !ends_statement(sql, *first, token, in_trigger);
      if (in_trigger) continue;
      script.push_back({shared, first->offset, token.end() - first->offset});
      first = nullptr;
    }
  }

  const std::size_t end = tokens.empty() ? 0 : tokens.back().end();
  if (ending == Ending::Any) {
    if (first) script.push_back({shared, first->offset, end - first->offset});
  } else if (first) {
    return error("missing-semicolon", shared->locate(end), "this statement is not finished")
        .with_hint("Flow wants a `;` after every statement, the last one included");
  } else if (const auto rest = trim(sql.substr(end)); !rest.empty()) {
    return error("missing-semicolon", shared->locate(rest.data() - sql.data()),
                 "Flow allows no comment after the last statement")
        .with_hint(contains(rest, "\r") ? "end lines with LF or CRLF"
                                        : "move the comment above the statement");
  }
  return script;
}

}  // namespace flowsim::sql
