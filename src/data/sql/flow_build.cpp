#include "data/sql/flow_build.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "data/sql/builtin.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::sql {
namespace {

bool is_percentile(std::string_view name) {
  return name == "median" || name == "percentile" || name == "percentile_cont" ||
         name == "percentile_disc";
}

Diagnostic lacking(Location where, std::string_view what) {
  return error("sql-error", std::move(where), fmt::format("Flow's build of SQLite lacks {}", what));
}

/// Whether the query gives a row, with whatever LIKE and GLOB the connection has now.
bool holds(sqlite3* connection, const char* query) {
  bool found = false;
  const auto note_row = [](void* flag, int, char**, char**) {
    *static_cast<bool*>(flag) = true;
    return 0;
  };
  sqlite3_exec(connection, query, note_row, &found, nullptr);
  return found;
}

void replace_matcher(sqlite3* connection, const char* name, int count, const char* setup) {
  const std::string query =
      fmt::format("SELECT {}(CAST(? AS TEXT), CAST(? AS TEXT){})", name, count == 3 ? ", ?" : "");
  sqlite3_create_function_v2(
      connection, name, count, SQLITE_UTF8 | SQLITE_INNOCUOUS | SQLITE_DETERMINISTIC,
      new Builtin{query, setup},
      [](sqlite3_context* context, int given, sqlite3_value** arguments) {
        static_cast<Builtin*>(sqlite3_user_data(context))->call(context, given, arguments);
      },
      nullptr, nullptr, [](void* builtin) { delete static_cast<Builtin*>(builtin); });
}

bool can_bring_blobs(const Token& token) {
  if (token.kind == TokenKind::Blob) return true;
  if (!token.is_name()) return false;
  const std::string name = to_lower(token.unquoted());
  // The first covers a column's type, a CAST, randomblob and zeroblob.
  return name.ends_with("blob") || name.starts_with("jsonb") || name == "unhex" ||
         name == "case_sensitive_like";
}

}  // namespace

void limit_to_flows_build(sqlite3* connection) {
  sqlite3_limit(connection, SQLITE_LIMIT_EXPR_DEPTH, 1000);
  sqlite3_limit(connection, SQLITE_LIMIT_VARIABLE_NUMBER, 32766);
  for (const char* name : {"geopoly", "sqlite_stmt", "sqlite_dbpage"}) {
    sqlite3_create_module(connection, name, nullptr, nullptr);
  }
}

bool flow_lacks_function(std::string_view name) {
  const std::string lower = to_lower(name);
  return is_percentile(lower) || lower == "regexp" || lower.starts_with("geopoly_");
}

std::optional<Diagnostic> explain_lack(std::string_view message, const Location& where) {
  // The first is from a library that lacks it too, and the second from one that has it.
  constexpr std::array<std::string_view, 2> kOpenings{"no such function: ",
                                                      "not authorized to use function: "};
  for (const std::string_view opening : kOpenings) {
    if (!message.starts_with(opening)) continue;
    const std::string name = to_lower(message.substr(opening.size()));
    if (!flow_lacks_function(name)) continue;
    if (name == "regexp") return lacking(where, "REGEXP").with_hint("use LIKE or GLOB");
    return lacking(where, name + "()")
        .with_hint(is_percentile(name) ? "sort the values, and pick one with LIMIT 1 OFFSET n"
                                       : "");
  }
  return std::nullopt;
}

Status check_no_limit_on_write(const StatementText& statement) {
  const std::vector<Token> tokens = tokenize(statement.text());
  int depth = 0;
  const Token* verb = nullptr;
  for (const Token& token : tokens) {
    if (token.is("(")) ++depth;
    if (token.is(")")) --depth;
    if (depth != 0) continue;
    if (verb == nullptr) {
      if (token.is_any_of({"select", "values", "into", "create"})) break;
      if (token.is_any_of({"delete", "update"})) verb = &token;
    } else if (token.is_any_of({"order", "limit"})) {
      return lacking(
                 statement.locate(token.offset),
                 fmt::format("ORDER BY and LIMIT on {}", verb->is("delete") ? "DELETE" : "UPDATE"))
          .with_hint("choose the rows in a subquery: WHERE rowid IN (SELECT rowid FROM … LIMIT …)");
    }
  }
  return {};
}

void match_blobs_as_text(sqlite3* connection) {
  if (!holds(connection, "SELECT 1 WHERE x'61' LIKE 'a'")) {
    const bool ignores_case = holds(connection, "SELECT 1 WHERE 'a' LIKE 'A'");
    const char* setup = ignores_case ? "" : "PRAGMA case_sensitive_like = ON";
    replace_matcher(connection, "like", 2, setup);
    replace_matcher(connection, "like", 3, setup);
  }
  if (!holds(connection, "SELECT 1 WHERE x'61' GLOB 'a'")) {
    replace_matcher(connection, "glob", 2, "");
  }
}

void match_blobs_as_text_after(sqlite3* connection, std::string_view sql) {
  const std::vector<Token> tokens = tokenize(sql);
  if (std::any_of(tokens.begin(), tokens.end(), can_bring_blobs)) match_blobs_as_text(connection);
}

}  // namespace flowsim::sql
