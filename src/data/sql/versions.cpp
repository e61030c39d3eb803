#include "data/sql/versions.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "data/sql/global.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::sql {
namespace {

/// SQLite's code for a lack of support from its host, which a database in memory never gives.
constexpr int kTooOldCode = SQLITE_NOLFS;

/// A use of something that not every SQLite has.
struct Feature {
  const Token* token;
  std::string what;
  /// The 42 of 3.42.
  int since;
};

/// Names, separated by spaces, that arrived in SQLite 3.`since`.
struct Newer {
  std::string_view names;
  int since;
};

constexpr std::array<Newer, 8> kNewerFunctions{{
    {"json_error_position", 42},
    {"timediff", 43},
    {"jsonb jsonb_array jsonb_extract jsonb_group_array jsonb_group_object jsonb_insert "
     "jsonb_object jsonb_patch jsonb_remove jsonb_replace jsonb_set",
     45},
    {"json_pretty", 46},
    {"fts5_get_locale fts5_locale", 47},
    {"fts5_insttoken if", 48},
    {"unistr unistr_quote", 50},
    {"jsonb_each jsonb_tree", 51},
}};
constexpr std::array<Newer, 2> kNewerModifiers{{{"subsec subsecond", 42}, {"ceiling floor", 46}}};
constexpr std::array<Newer, 2> kNewerFormats{
    {{"%e %F %I %k %l %p %P %R %T %u", 44}, {"%G %g %U %V", 46}}};

bool is_listed(std::string_view name, std::string_view names) {
  const auto listed = split(names, ' ');
  return std::find(listed.begin(), listed.end(), name) != listed.end();
}

template <typename Table>
void look_up(const Table& table, std::string_view name, const Token* token,
             std::vector<Feature>& found) {
  for (const Newer& newer : table) {
    if (is_listed(name, newer.names))
      found.push_back({token, fmt::format("`{}`", name), newer.since});
  }
}

void find_in_time_argument(std::string_view text, bool is_format, const Token* literal,
                           std::vector<Feature>& found) {
  if (is_format) {
    for (auto at = text.find('%'); at != std::string::npos; at = text.find('%', at + 2)) {
      look_up(kNewerFormats, text.substr(at, 2), literal, found);
    }
    return;
  }
  look_up(kNewerModifiers, to_lower(text), literal, found);
  if (text.size() >= 11 && (text[0] == '+' || text[0] == '-') && text[5] == '-' && text[8] == '-') {
    found.push_back({literal, "a shift by ±YYYY-MM-DD", 43});
  }
}

/// `%,.2f`, where an older library leaves the commas out.
bool groups_digits_of_float(std::string_view format) {
  for (auto at = format.find('%'); at != std::string::npos; at = format.find('%', at + 1)) {
    const auto flags = at;
    at = format.find_first_not_of("-+ #!,.*0123456789", at + 1);
    if (at == std::string::npos) break;
    if (contains(format.substr(flags, at - flags), ",") && contains("feEgG", format.substr(at, 1)))
      return true;
  }
  return false;
}

/// An older library takes `'2024'` for an index, and `'a.b'` for a path.
bool is_misread_label(std::string_view label) {
  if (label.empty() || label.starts_with('$') || label.starts_with('[')) return false;
  return is_digit(label.front()) || label.find_first_of(".[") != std::string_view::npos;
}

bool is_json_arrow(const Token& token) { return token.is("->") || token.is("->>"); }

/// Whether this is a table's name before its columns, and so no call at all.
bool names_a_table(const Call& call, const std::vector<Token>& tokens) {
  return call.token != tokens.data() &&
         is_listed(to_lower((call.token - 1)->text),
                   "table exists into view references with recursive .");
}

/// Whether it takes any number of arguments. A long list may also follow IN, VALUES or a table.
bool is_variadic(std::string_view name) {
  return is_listed(name,
                   "char coalesce concat concat_ws format json_array json_extract json_insert "
                   "json_object json_remove json_replace json_set max min printf");
}

void find_in_call(const Call& call, std::vector<Feature>& found) {
  look_up(kNewerFunctions, call.name, call.token, found);
  const std::size_t count = call.arguments.size();
  if (call.name == "iif" && (count == 2 || count > 3)) {
    found.push_back({call.token, "`iif` with other than three arguments", count == 2 ? 48 : 49});
  }
  if (count > 127 && count <= 1000 && is_variadic(call.name)) {
    found.push_back({call.token, "a call with over 127 arguments", 48});
  }
  if (call.name == "raise" && count == 2 && call.arguments[1].size() > 1) {
    found.push_back({call.token, "`RAISE` with an expression", 47});
  }
  if (call.name == "json_valid" && count == 2) {
    found.push_back({call.token, "`json_valid` with flags", 45});
  }
  const bool is_time = is_time_function(call.name);
  const bool is_aggregate =
      is_listed(call.name,
                "avg count group_concat json_group_array json_group_object max min string_agg sum "
                "total");
  for (std::size_t i = 0; i < count; ++i) {
    for (const Token* token : call.arguments[i]) {
      if (is_time && token->kind == TokenKind::String && !is_json_arrow(*(token - 1))) {
        find_in_time_argument(token->unquoted(), call.name == "strftime" && i == 0, token, found);
      }
      if (i == 0 && is_listed(call.name, "format printf") && groups_digits_of_float(token->text)) {
        found.push_back({token, "`,` in the format of a float", 42});
      }
      if (is_aggregate && token->is("ORDER")) {
        found.push_back({token, "ORDER BY inside an aggregate", 44});
      }
    }
  }
}

Status require_features(const std::vector<Feature>& found, int version,
                        const StatementText* statement) {
  const int minor = version / 1000 % 1000;
  for (const Feature& feature : found) {
    if (feature.since <= minor) continue;
    return too_old(statement ? statement->locate(feature.token->offset) : Location{},
                   fmt::format("{} needs SQLite 3.{}, and this flowsim uses 3.{}", feature.what,
                               feature.since, minor));
  }
  return {};
}

}  // namespace

bool is_older_than_flows() { return library_version_number() < 3'051'000; }

std::optional<Diagnostic> note_if_library_differs() {
  const bool has_icu = sqlite3_compileoption_used("ENABLE_ICU") != 0;
  if (!is_older_than_flows() && !has_icu) return std::nullopt;
  return note("sqlite-differs", {},
              has_icu
                  ? "this SQLite has ICU and Flow's does not, so upper, lower and LIKE can differ"
                  : fmt::format("this is SQLite {} and Flow runs 3.51, so rounding, sums of "
                                "floats, and unusual dates or JSON can differ",
                                library_version()))
      .with_hint("with micromamba, mamba or conda on the PATH, ./dev builds flowsim on Flow's");
}

Diagnostic too_old(Location where, std::string message) {
  return error("sqlite-too-old", std::move(where), std::move(message))
      .with_hint("Flow runs it; build flowsim with a newer SQLite to run it here too");
}

bool is_too_old(const Diagnostic& diagnostic) { return diagnostic.code == "sqlite-too-old"; }

Status check_features(const StatementText& statement, int version) {
  const std::vector<Token> tokens = tokenize(statement.text());
  std::vector<Feature> found;
  for (const Call& call : find_calls(tokens)) {
    if (!names_a_table(call, tokens)) find_in_call(call, found);
  }
  bool follows_arrow = false;
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::Number && contains(token.text, "_")) {
      found.push_back({&token, "`_` inside a number", 46});
    }
    if (token.is("-") && follows_arrow) {
      found.push_back({&token, "a negative index after `->` or `->>`", 47});
    }
    if (token.kind == TokenKind::String && follows_arrow && is_misread_label(token.unquoted())) {
      found.push_back({&token, "a name like this after `->` or `->>`", 46});
    }
    follows_arrow = is_json_arrow(token) || (follows_arrow && token.is("("));
  }
  return require_features(found, version, &statement);
}

bool is_time_function(std::string_view name) {
  return is_listed(name, "date time datetime julianday unixepoch strftime");
}

Status check_time_argument(std::string_view text, bool is_format, int version) {
  std::vector<Feature> found;
  find_in_time_argument(text, is_format, nullptr, found);
  return require_features(found, version, nullptr);
}

void fail_as_too_old(sqlite3_context* context, const std::string& message) {
  sqlite3_result_error(context, message.c_str(), -1);
  sqlite3_result_error_code(context, kTooOldCode);
}

std::optional<Diagnostic> as_too_old(int code, std::string_view message, const Location& where) {
  if (code == kTooOldCode) return too_old(where, std::string{message});
  std::vector<Feature> found;
  if (message == "parser stack overflow") found.push_back({nullptr, "nesting this deep", 46});
  // `check_features` misses a function whose name is in quotes.
  if (constexpr std::string_view kUnknown = "no such function: "; message.starts_with(kUnknown)) {
    look_up(kNewerFunctions, to_lower(message.substr(kUnknown.size())), nullptr, found);
  }
  Status met = require_features(found, library_version_number(), nullptr);
  if (met) return std::nullopt;
  return too_old(where, std::move(met.error().message));
}

}  // namespace flowsim::sql
