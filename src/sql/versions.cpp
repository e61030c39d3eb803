#include "sql/versions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "sql/tokenizer.hpp"

namespace flowsim::sql {
namespace {

struct Feature {
  const Token* token;
  std::string what;
  /// The 42 of 3.42.
  int since;
};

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

void find_in_time_argument(const Token& literal, bool is_format, std::vector<Feature>& found) {
  const std::string text = literal.unquoted();
  if (is_format) {
    for (auto at = text.find('%'); at != std::string::npos; at = text.find('%', at + 2)) {
      look_up(kNewerFormats, text.substr(at, 2), &literal, found);
    }
    return;
  }
  look_up(kNewerModifiers, to_lower(text), &literal, found);
  if (text.size() >= 11 && (text[0] == '+' || text[0] == '-') && text[5] == '-' && text[8] == '-') {
    found.push_back({&literal, "a shift by ±YYYY-MM-DD", 43});
  }
}

void find_in_call(const Call& call, std::vector<Feature>& found) {
  look_up(kNewerFunctions, call.name, call.token, found);
  const std::size_t count = call.arguments.size();
  if (call.name == "iif" && (count == 2 || count > 3)) {
    found.push_back({call.token, "`iif` with other than three arguments", count == 2 ? 48 : 49});
  }
  if (call.name == "json_valid" && count == 2) {
    found.push_back({call.token, "`json_valid` with flags", 45});
  }
  const bool is_time = is_listed(call.name, "date time datetime julianday unixepoch strftime");
  const bool is_aggregate =
      is_listed(call.name,
                "avg count group_concat json_group_array json_group_object max min string_agg sum "
                "total");
  for (std::size_t i = 0; i < count; ++i) {
    for (const Token* token : call.arguments[i]) {
      if (is_time && token->kind == TokenKind::String) {
        find_in_time_argument(*token, call.name == "strftime" && i == 0, found);
      }
      if (is_aggregate && token->is("ORDER")) {
        found.push_back({token, "ORDER BY inside an aggregate", 44});
      }
    }
  }
}

}  // namespace

Status check_features(const StatementText& statement, int version) {
  const std::vector<Token> tokens = tokenize(statement.text());
  std::vector<Feature> found;
  for (const Call& call : find_calls(tokens)) find_in_call(call, found);
  for (const Token& token : tokens) {
    if (token.kind == TokenKind::Number && contains(token.text, "_")) {
      found.push_back({&token, "`_` inside a number", 46});
    }
  }
  const int minor = version / 1000 % 1000;
  for (const Feature& feature : found) {
    if (feature.since <= minor) continue;
    return error("sqlite-too-old", statement.locate(feature.token->offset),
                 fmt::format("{} needs SQLite 3.{}, and this flowsim uses 3.{}", feature.what,
                             feature.since, minor))
        .with_hint("Flow runs it; build flowsim with a newer SQLite to run it here too");
  }
  return {};
}

}  // namespace flowsim::sql
