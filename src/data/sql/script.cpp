#include "data/sql/script.hpp"

#include <sqlite3.h>

#include "base/text.hpp"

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

/// Flow drops a stray semicolon, but keeps one that has a comment before it as a statement, which
/// then fails to run. `start` is the end of the statement before.
Status check_no_comment_before(const MappedText& block, const Token& semicolon, std::size_t start) {
  const std::string_view gap =
      std::string_view{block.text()}.substr(start, semicolon.offset - start);
  if (!contains(gap, "--") && !contains(gap, "/*")) return {};
  return error("sql-error", block.locate(semicolon.offset),
               "this `;` ends a statement that is only a comment, which Flow cannot run")
      .with_hint("remove the `;`, and keep the comment above a statement");
}

std::string hint_for_unfinished(std::string_view sql) {
  return to_lower(trim(sql)).ends_with(".sql")
             ? "text with a space or a backslash is SQL, not a path; write those as %20 and /"
             : "Flow wants a `;` after every statement, the last one included";
}

}  // namespace

Status check_spacing(const MappedText& source, const std::vector<Token>& tokens,
                     const std::string& code) {
  const std::string_view text = source.text();
  const auto refuse = [&](std::string_view at, std::string message, std::string hint) {
    return error(code, source.locate(at.data() - text.data()), std::move(message))
        .with_hint(std::move(hint));
  };
  const auto check_gap = [&](std::string_view gap) -> Status {
    while (!gap.empty()) {
      const std::string_view blank = gap.substr(0, blank_length(gap));
      if (blank.starts_with("--") && contains(trim(blank), "\r"))
        return refuse(gap, "this comment runs on past a carriage return",
                      "end lines with LF or CRLF");
      gap.remove_prefix(blank.size());
    }
    return {};
  };
  std::size_t end = 0;
  for (const Token& token : tokens) {
    TRY(check_gap(text.substr(end, token.offset - end)));
    end = token.end();
    const auto space = token.text.find("\u00a0");
    if (token.kind == TokenKind::Word && space != std::string_view::npos)
      return refuse(token.text.substr(space), "SQL takes this for a letter",
                    "retype it as a plain space");
  }
  return check_gap(text.substr(end));
}

Result<Script> split_script(MappedText block, Ending ending) {
  const auto shared = std::make_shared<const MappedText>(std::move(block));
  const std::string_view sql = shared->text();
  if (const auto nul = sql.find('\0'); nul != std::string_view::npos) {
    return error("sql-error", shared->locate(nul), "SQL cannot hold a NUL byte");
  }

  const std::vector<Token> tokens = tokenize(sql);
  // SQL that Flow runs is spared this check, since it has to be accepted wherever Flow accepts it.
  if (ending == Ending::Any) TRY(check_spacing(*shared, tokens, "sql-error"));
  Script script;
  // The first token of the statement being read, or null between statements.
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
    } else if (ending == Ending::Semicolon) {
      TRY(check_no_comment_before(*shared, token,
                                  &token == tokens.data() ? 0 : (&token - 1)->end()));
    }
  }

  const std::size_t end = tokens.empty() ? 0 : tokens.back().end();
  if (ending == Ending::Any) {
    if (first) script.push_back({shared, first->offset, end - first->offset});
  } else if (first) {
    return error("missing-semicolon", shared->locate(end), "this statement is not finished")
        .with_hint(hint_for_unfinished(sql));
  } else if (const auto rest = trim(sql.substr(end)); !rest.empty()) {
    return error("missing-semicolon", shared->locate(rest.data() - sql.data()),
                 "Flow allows no comment after the last statement")
        .with_hint(contains(rest, "\r") ? "end lines with LF or CRLF"
                                        : "move the comment above the statement");
  }
  return script;
}

}  // namespace flowsim::sql
