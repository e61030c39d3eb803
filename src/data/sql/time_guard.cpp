#include "data/sql/time_guard.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <memory>

#include "base/text.hpp"
#include "data/sql/global.hpp"
#include "data/sql/tokenizer.hpp"
#include "data/sql/versions.hpp"

namespace flowsim::sql {
namespace {

/// Replaces one of SQLite's date functions, to turn a NULL that comes of an unknown format or
/// modifier into an error. Replacing a function hides the original, so the guard calls that on a
/// second, empty connection.
class TimeGuard {
 public:
  explicit TimeGuard(std::string name) : name_{std::move(name)} {}

  void call(sqlite3_context* context, int count, sqlite3_value** arguments) {
    int code = original_ ? SQLITE_OK : prepare_original(count);
    for (int i = 0; i < count && code == SQLITE_OK; ++i) {
      code = sqlite3_bind_value(original_.get(), i + 1, arguments[i]);
    }
    if (code == SQLITE_OK) code = sqlite3_step(original_.get());
    if (code == SQLITE_ROW) {
      sqlite3_value* result = sqlite3_column_value(original_.get(), 0);
      sqlite3_result_value(context, result);
      if (sqlite3_value_type(result) == SQLITE_NULL) explain_null(context, count, arguments);
    } else {
      sqlite3_result_error_code(context, code);
    }
    sqlite3_reset(original_.get());
  }

 private:
  int prepare_original(int count) {
    sqlite3* opened = nullptr;
    int code = sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE, sealed_file_system());
    connection_.reset(opened);
    const std::vector<std::string> slots(count, "?");
    const std::string sql = fmt::format("SELECT {}({})", name_, join(slots, ", "));
    sqlite3_stmt* prepared = nullptr;
    if (code == SQLITE_OK) code = sqlite3_prepare_v2(opened, sql.c_str(), -1, &prepared, nullptr);
    original_.reset(prepared);
    return code;
  }

  void explain_null(sqlite3_context* context, int count, sqlite3_value** arguments) const {
    for (int i = 0; i < count; ++i) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(arguments[i]));
      const bool is_format = name_ == "strftime" && i == 0;
      const Status known =
          check_time_argument(text ? text : "", is_format, library_version_number());
      if (!known) return sqlite3_result_error(context, known.error().message.c_str(), -1);
    }
  }

  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_{nullptr, sqlite3_close_v2};
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> original_{nullptr, sqlite3_finalize};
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
        SQLITE_UTF8 | SQLITE_INNOCUOUS | SQLITE_DETERMINISTIC, new TimeGuard{call.name},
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
