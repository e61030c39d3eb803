#include "data/sql/returning.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "base/assert.hpp"
#include "base/function_ref.hpp"
#include "base/text.hpp"
#include "data/sql/analysis/outline.hpp"
#include "data/sql/names.hpp"
#include "data/sql/versions.hpp"

namespace flowsim::sql {
namespace {

/// A column of the table that a statement writes.
struct TargetColumn {
  std::string name;
  /// What a comparison converts the other side to: TEXT, NUMERIC, or nothing.
  std::string affinity = "NUMERIC";
  bool is_real = false;
  std::string collation = "binary";
  bool is_not_null = false;
  /// False for a rowid, and for a hidden column.
  bool is_in_star = false;

  bool behaves_as(const TargetColumn& other) const {
    return affinity == other.affinity && is_real == other.is_real && collation == other.collation &&
           (is_not_null || !other.is_not_null);
  }
};

/// By SQLite's rules for a declared type, which is in lower case.
void set_affinity(TargetColumn& column, std::string_view type, bool is_strict) {
  if (contains(type, "int")) return;
  if (contains(type, "char") || contains(type, "clob") || contains(type, "text")) {
    column.affinity = "TEXT";
  } else if (type.empty() || contains(type, "blob") || (is_strict && type == "any")) {
    column.affinity.clear();
  } else {
    column.is_real = contains(type, "real") || contains(type, "floa") || contains(type, "doub");
  }
}

/// In order, and then the names of the rowid.
Result<std::vector<TargetColumn>> read_target_columns(Database& database,
                                                      const std::string& table) {
  auto listed = TRY(database.prepare_own(
      "SELECT name, lower(type), \"notnull\", hidden <> 1,"
      " (SELECT max(strict) FROM pragma_table_list(?1)) FROM pragma_table_xinfo(?1)"));
  listed.bind_text(1, table);
  std::vector<TargetColumn> columns;
  while (TRY(listed.step())) {
    TargetColumn column{.name = std::string{listed.text_at(0)},
                        .is_not_null = listed.integer_at(2) != 0,
                        .is_in_star = listed.integer_at(3) != 0};
    set_affinity(column, listed.text_at(1), listed.integer_at(4) != 0);
    const char* collation = nullptr;
    sqlite3_table_column_metadata(database.handle(), nullptr, table.c_str(), column.name.c_str(),
                                  nullptr, &collation, nullptr, nullptr, nullptr);
    if (collation != nullptr) column.collation = to_lower(collation);
    columns.push_back(std::move(column));
  }
  for (const char* name : {"rowid", "oid", "_rowid_"}) {
    columns.push_back({.name = name, .is_not_null = true});
  }
  return columns;
}

bool is_comparison(const Token& token) {
  return token.is_any_of(
      {"=", "==", "!=", "<>", "<", "<=", ">", ">=", "is", "in", "between", "case"});
}

bool uses_collation(const Token& token) {
  return is_comparison(token) || token.is_any_of({"min", "max", "nullif"});
}

/// Whether an operand comes next, so that a word there is no keyword, type or function.
bool leads_to_operand(const Token& token) {
  return (token.kind == TokenKind::Symbol && !token.is(")")) || is_comparison(token) ||
         token.is_any_of({"when", "then", "else", "and", "or", "not", "like", "glob", "escape",
                          "from", "returning"});
}

/// Copies a statement, mending the columns of its RETURNING on the way.
class ReturningMender {
 public:
  ReturningMender(Database& database, const StatementText& statement, std::string table,
                  std::vector<TargetColumn> columns)
      : database_{database},
        statement_{statement},
        table_{std::move(table)},
        columns_{std::move(columns)} {}

  /// `results` are the items of the RETURNING, and `names` those of the columns that they give.
  /// The tokens must have one more on each side.
  Result<std::optional<std::string>> mend(const std::vector<Tokens>& results,
                                          const std::vector<std::string>& names) {
    std::size_t named = 0;
    for (const Tokens result : results) {
      if (result.front().is("*")) {
        named += mend_star(result.front());
      } else {
        ASSERT(named < names.size());
        TRY(mend_result(result, names[named++]));
      }
    }
    if (copied_ == 0) return std::optional<std::string>{};
    return std::optional{mended_.append(statement_.text().substr(copied_))};
  }

 private:
  /// A column where an expression names it, with the parentheses that hold it alone.
  struct Use {
    const TargetColumn& column;
    const Token* first;
    const Token* last;
    bool is_in_row_value;
  };

  const TargetColumn& first_column() const { return columns_.front(); }

  std::string_view text_of(const Token& first, const Token& last) const {
    return statement_.text().substr(first.offset, last.end() - first.offset);
  }

  void replace(std::size_t start, std::size_t end, std::string_view text) {
    mended_.append(statement_.text().substr(copied_, start - copied_));
    mended_.append(" ").append(text).append(" ");
    copied_ = end;
  }

  /// Gives the number of columns that it stands for.
  std::size_t mend_star(const Token& star) {
    std::vector<std::string> results;
    bool differs = false;
    for (const TargetColumn& column : columns_) {
      if (!column.is_in_star) continue;
      results.push_back(fmt::format("flowsim_returned({0}) AS {0}", quote_name(column.name)));
      differs = differs || column.is_real != first_column().is_real;
    }
    if (differs) replace(star.offset, star.end(), join(results, ", "));
    return results.size();
  }

  Status mend_result(Tokens result, const std::string& name) {
    const Token& last = result.back();
    const bool has_alias = result.size() > 1 && last.unquoted() == name && !(&last - 1)->is(".");
    if (has_alias) result = result.first(result.size() - ((&last - 1)->is("as") ? 2 : 1));
    const std::size_t copied_before = copied_;
    TRY(mend_tokens(result, result, false));
    if (copied_ != copied_before && !has_alias) {
      replace(last.end(), last.end(), "AS " + quote_name(name));
    }
    return {};
  }

  /// `tokens` are `expression`, or what some parentheses in it hold.
  Status mend_tokens(Tokens tokens, Tokens expression, bool is_row_value) {
    for (const Piece& piece : outline(tokens)) {
      const Token* token = &*std::partition_point(
          tokens.begin(), tokens.end(), [&](const Token& t) { return t.offset < piece.offset; });
      if (piece.inside.empty()) {
        if (const auto use = use_at(token, is_row_value)) TRY(mend_use(*use, expression));
      } else if (piece.inside.front().is_any_of({"select", "with", "values"})) {
        TRY(check_subquery(piece.inside));
      } else {
        const bool holds_row =
            leads_to_operand(*(token - 1)) && has_any(outline(piece.inside), {","});
        TRY(mend_tokens(piece.inside, expression, holds_row));
      }
    }
    return {};
  }

  std::optional<Use> use_at(const Token* name, bool is_in_row_value) const {
    if (!name->is_name() || (name + 1)->is_any_of({"(", "."})) return std::nullopt;
    const auto column = std::find_if(
        columns_.begin(), columns_.end(),
        [&](const TargetColumn& one) { return equal_ignoring_case(one.name, name->unquoted()); });
    const Token* first = name;
    const Token* last = name;
    while ((first - 1)->is(".")) first -= 2;
    if (column == columns_.end() || !leads_to_operand(*(first - 1))) return std::nullopt;
    while ((first - 1)->is("(") && (last + 1)->is(")") && leads_to_operand(*(first - 2)) &&
           !(first - 2)->is("in")) {
      --first;
      ++last;
    }
    return Use{*column, first, last, is_in_row_value};
  }

  /// Whether any of `tokens` is the name of such a column.
  bool names_any(Tokens tokens, FunctionRef<bool(const TargetColumn&)> is_such) const {
    return std::any_of(columns_.begin(), columns_.end(), [&](const TargetColumn& column) {
      return is_such(column) && std::any_of(tokens.begin(), tokens.end(), [&](const Token& token) {
               return token.is_name() && equal_ignoring_case(column.name, token.unquoted());
             });
    });
  }

  /// By that word, or by NOT and that word.
  static bool is_followed_by(const Use& use, std::string_view word) {
    return (use.last + ((use.last + 1)->is("not") ? 2 : 1))->is(word);
  }

  static bool is_tested_for_null(const Use& use) {
    const Token* next = use.last + 1;
    if (next->is_any_of({"isnull", "notnull"})) return true;
    while (next->is_any_of({"is", "not", "distinct", "from"})) ++next;
    return next->is("null");
  }

  /// Some of these words only may belong to a comparison. A needless cast changes no result.
  static bool may_be_compared(const Use& use) {
    const Token& before = *(use.first - 1);
    const Token& after = *(use.last + 1);
    return use.is_in_row_value || is_comparison(before) || is_comparison(after) ||
           before.is_any_of({"not", "from", "and", "when"}) || after.is_any_of({"not", "collate"});
  }

  Status mend_use(const Use& use, Tokens expression) {
    const TargetColumn& own = use.column;
    const TargetColumn& taken_for = first_column();
    const bool loses_null = taken_for.is_not_null && !own.is_not_null;
    bool is_passed = false;
    bool is_cast = false;
    if (use.first == &expression.front() && use.last == &expression.back()) {
      is_passed = own.is_real != taken_for.is_real;
    } else if (is_tested_for_null(use)) {
      is_passed = loses_null;
    } else {
      const bool collates = std::any_of(expression.begin(), expression.end(), uses_collation);
      // IN skips its test for NULL on what it takes for a NOT NULL column. The subject of a CASE or
      // a BETWEEN gets no affinity at all, not even the first column's.
      is_cast = (may_be_compared(use) && own.affinity != taken_for.affinity) ||
                (loses_null && is_followed_by(use, "in")) || is_followed_by(use, "between") ||
                (use.first - 1)->is("case") || (collates && own.collation != taken_for.collation);
      // Once cast, it has no collation, which is right only where none is in play.
      const auto has_collation = [](const TargetColumn& one) { return one.collation != "binary"; };
      if (is_cast && collates && own.affinity != "NUMERIC" &&
          names_any(expression, has_collation)) {
        return refusal(*use.first, "collation");
      }
    }
    const std::string_view column = text_of(*use.first, *use.last);
    if (is_cast && !own.affinity.empty()) {
      replace(use.first->offset, use.last->end(),
              fmt::format("CAST(flowsim_returned({0}, '{1}') AS {1})", column, own.affinity));
    } else if (is_cast || is_passed) {
      replace(use.first->offset, use.last->end(), fmt::format("flowsim_returned({})", column));
    }
    return {};
  }

  /// Only SQLite knows whose column a name in a subquery is. So this compiles the subquery beside
  /// just those columns of the table that the fault leaves alone.
  Status check_subquery(Tokens subquery) {
    std::vector<std::string> unharmed;
    for (const TargetColumn& column : columns_) {
      if (column.behaves_as(first_column())) unharmed.push_back("0 AS " + quote_name(column.name));
    }
    const std::string sql = fmt::format("SELECT EXISTS ({}) FROM (SELECT {}) AS {}",
                                        text_of(subquery.front(), subquery.back()),
                                        join(unharmed, ", "), quote_name(table_));
    const auto is_harmed = [&](const TargetColumn& one) { return !one.behaves_as(first_column()); };
    if (!names_any(subquery, is_harmed) || database_.prepare_own(with_strict_quotes(sql)))
      return {};
    return refusal(subquery.front(), "type");
  }

  Diagnostic refusal(const Token& at, std::string_view trait) const {
    return too_old(statement_.locate(at.offset),
                   fmt::format("in RETURNING, this SQLite would give a column here the {} of {}, "
                               "the first column of {}",
                               trait, first_column().name, table_))
        .with_hint("SELECT it in a statement of its own, or build flowsim with Flow's SQLite");
  }

  Database& database_;
  const StatementText& statement_;
  std::string table_;
  std::vector<TargetColumn> columns_;
  std::string mended_;
  /// How much of the statement `mended_` stands for.
  std::size_t copied_ = 0;
};

/// Cuts at the commas outside parentheses.
std::vector<Tokens> split_results(Tokens tokens) {
  std::vector<Tokens> results;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].is("(")) ++depth;
    if (tokens[at].is(")")) --depth;
    if (depth != 0 || !tokens[at].is_any_of({",", ";"})) continue;
    results.push_back(tokens.subspan(start, at - start));
    start = at + 1;
  }
  return results;
}

void pass_returned(sqlite3_context* context, int count, sqlite3_value** arguments) {
  const int type = sqlite3_value_type(arguments[0]);
  const unsigned char* affinity = count > 1 ? sqlite3_value_text(arguments[1]) : nullptr;
  const bool wants_text = affinity != nullptr && *affinity == 'T';
  if (count > 1 && (type == SQLITE_BLOB || (type == SQLITE_TEXT && !wants_text))) {
    fail_as_too_old(
        context,
        "in RETURNING, this SQLite cannot compare a value that is not of its column's type");
  } else if (type == SQLITE_FLOAT) {
    // SQLite may hold a whole REAL as an integer, and would return it as one.
    sqlite3_result_double(context, sqlite3_value_double(arguments[0]));
  } else {
    sqlite3_result_value(context, arguments[0]);
  }
}

}  // namespace

void install_returning_function(sqlite3* connection) {
  for (const int count : {1, 2}) {
    sqlite3_create_function(connection, "flowsim_returned", count, SQLITE_UTF8, nullptr,
                            pass_returned, nullptr, nullptr);
  }
}

Result<std::optional<std::string>> mend_returning(Database& database,
                                                  const StatementText& statement,
                                                  const Statement& prepared,
                                                  const std::vector<Access>& accesses) {
  // Its own table comes before those of its triggers. Opening a virtual table touches the schema.
  const auto write = std::find_if(accesses.begin(), accesses.end(), [](const Access& access) {
    return access.kind != Access::Kind::Read && access.kind != Access::Kind::Call &&
           !access.name.starts_with("sqlite_");
  });
  std::vector<Token> tokens = tokenize(statement.text());
  if (write == accesses.end() || tokens.front().is("explain")) return std::optional<std::string>{};
  if (!tokens.back().is(";")) tokens.push_back({TokenKind::Symbol, ";", statement.length});
  const auto returning = std::find_if(tokens.begin(), tokens.end(),
                                      [](const Token& token) { return token.is("returning"); });
  if (returning == tokens.end()) return std::optional<std::string>{};

  const Database::Unlimited unlimited{database};
  ReturningMender mender{database, statement, write->name,
                         TRY(read_target_columns(database, write->name))};
  return mender.mend(split_results(Tokens{returning + 1, tokens.end()}), prepared.column_names());
}

}  // namespace flowsim::sql
