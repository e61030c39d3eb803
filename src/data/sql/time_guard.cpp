#include "data/sql/time_guard.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <string>
#include <vector>

#include "base/text.hpp"
#include "data/sql/builtin.hpp"
#include "data/sql/global.hpp"
#include "data/sql/tokenizer.hpp"
#include "data/sql/versions.hpp"

namespace flowsim::sql {
namespace {

/// Replaces one of SQLite's date functions, to turn a NULL that comes of an unknown format or
/// modifier into an error.
class TimeGuard {
 public:
  explicit TimeGuard(const Call& call)
      : has_format_{call.name == "strftime"},
        original_{fmt::format("SELECT {}({})", call.name,
                              join(std::vector<std::string>(call.arguments.size(), "?"), ", "))} {}

  void call(sqlite3_context* context, int count, sqlite3_value** arguments) {
    const bool is_null = original_.call(context, count, arguments);
    for (int i = 0; is_null && i < count; ++i) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(arguments[i]));
      const Status known =
          check_time_argument(text ? text : "", has_format_ && i == 0, library_version_number());
      if (!known) return fail_as_too_old(context, known.error().message);
    }
  }

 private:
  bool has_format_;
  Builtin original_;
};

/// A literal, or a modifier such as `$n || ' hours'`, whose unit shows that it is an old one.
bool is_known_in_advance(const std::vector<const Token*>& argument, bool is_format) {
  if (argument.empty() || argument.back()->kind != TokenKind::String) return false;
  if (argument.size() == 1) return true;
  const std::string tail = argument.back()->unquoted();
  return !is_format && argument[argument.size() - 2]->is("||") && tail.size() > 1 &&
         tail[0] == ' ' && is_letter(tail[1]);
}

bool computes_format_or_modifier(const Call& call) {
  const std::size_t time_value = call.name == "strftime" ? 1 : 0;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (i != time_value && !is_known_in_advance(call.arguments[i], i < time_value)) return true;
  }
  return false;
}

}  // namespace

void guard_time_calls(sqlite3* connection, std::string_view sql) {
  if (library_version_number() >= kNewestTimeFeature) return;
  const std::vector<Token> tokens = tokenize(sql);
  for (const Call& call : find_calls(tokens)) {
    if (!is_time_function(call.name) || !computes_format_or_modifier(call)) continue;
    sqlite3_create_function_v2(
        connection, call.name.c_str(), static_cast<int>(call.arguments.size()),
        SQLITE_UTF8 | SQLITE_INNOCUOUS | SQLITE_DETERMINISTIC, new TimeGuard{call},
        [](sqlite3_context* context, int count, sqlite3_value** arguments) {
          static_cast<TimeGuard*>(sqlite3_user_data(context))->call(context, count, arguments);
        },
        nullptr, nullptr, [](void* guard) { delete static_cast<TimeGuard*>(guard); });
  }
}

void guard_stored_time_calls(sqlite3* connection) {
  std::string stored;
  const auto keep = [](void* all, int, char** row, char**) {
    static_cast<std::string*>(all)->append(row[0]).append("\n;");
    return 0;
  };
  sqlite3_exec(connection, "SELECT sql FROM sqlite_schema WHERE sql NOTNULL", keep, &stored, {});
  guard_time_calls(connection, stored);
}

}  // namespace flowsim::sql
