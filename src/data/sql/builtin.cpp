#include "data/sql/builtin.hpp"

#include <sqlite3.h>

#include <utility>

#include "data/sql/global.hpp"

namespace flowsim::sql {

Builtin::Builtin(std::string query, std::string setup)
    : query_{std::move(query)},
      setup_{std::move(setup)},
      connection_{nullptr, sqlite3_close_v2},
      statement_{nullptr, sqlite3_finalize} {}

bool Builtin::call(sqlite3_context* context, int count, sqlite3_value** arguments) {
  int code = statement_ ? SQLITE_OK : prepare();
  for (int i = 0; i < count && code == SQLITE_OK; ++i) {
    code = sqlite3_bind_value(statement_.get(), i + 1, arguments[i]);
  }
  if (code == SQLITE_OK) code = sqlite3_step(statement_.get());
  bool is_null = false;
  if (code == SQLITE_ROW) {
    sqlite3_value* result = sqlite3_column_value(statement_.get(), 0);
    sqlite3_result_value(context, result);
    is_null = sqlite3_value_type(result) == SQLITE_NULL;
  } else {
    sqlite3_result_error(context, sqlite3_errmsg(connection_.get()), -1);
    sqlite3_result_error_code(context, code);
  }
  sqlite3_reset(statement_.get());
  return is_null;
}

int Builtin::prepare() {
  sqlite3* opened = nullptr;
  int code = sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE, sealed_file_system());
  connection_.reset(opened);
  if (code == SQLITE_OK) code = sqlite3_exec(opened, setup_.c_str(), nullptr, nullptr, nullptr);
  sqlite3_stmt* prepared = nullptr;
  if (code == SQLITE_OK) code = sqlite3_prepare_v2(opened, query_.c_str(), -1, &prepared, nullptr);
  statement_.reset(prepared);
  return code;
}

}  // namespace flowsim::sql
