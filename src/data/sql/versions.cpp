#include "data/sql/versions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::sql {
namespace {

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

constexpr std::array<Newer, 7> kNewerFunctions{{
    {"json_error_position", 42},
    {"timediff", 43},
    {"jsonb jsonb_array jsonb_extract jsonb_group_array jsonb_group_object jsonb_insert "
     "jsonb_object jsonb_patch jsonb_remove jsonb_replace jsonb_set",
     45},
    {"json_pretty", 46},
    {"if", 48},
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

void find_in_call(const Call& call, std::vector<Feature>& found) {
  look_up(kNewerFunctions, call.name, call.token, found);
  const std::size_t count = call.arguments.size();
  if (call.name == "iif" && (count == 2 || count > 3)) {
    found.push_back({call.token, "`iif` with other than three arguments", count == 2 ? 48 : 49});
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

Diagnostic too_old(Location where, std::string message) {
  return error("sqlite-too-old", std::move(where), std::move(message))
      .with_hint("Flow runs it; build flowsim with a newer SQLite to run it here too");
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

std::optional<Diagnostic> as_too_old(std::string_view message, Location where) {
  if (!contains(message, ", and this flowsim uses 3.")) return std::nullopt;
  return too_old(std::move(where), std::string{message});
}

}  // namespace flowsim::sql
