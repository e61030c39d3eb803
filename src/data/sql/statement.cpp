#include "data/sql/statement.hpp"

#include <sqlite3.h>

#include "data/sql/database.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::sql {

void Statement::Finalize::operator()(sqlite3_stmt* handle) const noexcept {
  sqlite3_finalize(handle);
}

Result<bool> Statement::step() {
  const int code = sqlite3_step(handle());
  if (code == SQLITE_ROW) return true;
  if (code != SQLITE_DONE) {
    Diagnostic fault = database_->explain(code, where());
    sqlite3_reset(handle());
    return fault;
  }
  sqlite3_reset(handle());
  // Count the steps of a finished run too, so that many short runs can also reach the limit.
  if (database_->spend_steps(sqlite3_stmt_status(handle(), SQLITE_STMTSTATUS_VM_STEP, 1))) {
    return false;
  }
  return database_->explain(SQLITE_INTERRUPT, where());
}

Status Statement::run() {
  while (TRY(step())) {
  }
  return {};
}

std::vector<std::string> Statement::parameter_names() const {
  std::vector<std::string> names;
  for (int index = 1; index <= sqlite3_bind_parameter_count(handle()); ++index) {
    const char* name = sqlite3_bind_parameter_name(handle(), index);
    names.emplace_back(name ? name : "?");
  }
  return names;
}

Location Statement::locate_parameter(std::string_view name) const {
  for (const Token& token : tokenize(text_.text())) {
    if (token.kind == TokenKind::Parameter && token.text == name) return text_.locate(token.offset);
  }
  return where();
}

std::vector<std::string> Statement::column_names() const {
  std::vector<std::string> names;
  for (int column = 0; column < sqlite3_column_count(handle()); ++column) {
    const char* name = sqlite3_column_name(handle(), column);
    names.emplace_back(name ? name : "");
  }
  return names;
}

bool Statement::is_read_only() const { return sqlite3_stmt_readonly(handle()) != 0; }

bool Statement::take_full_scan() {
  return sqlite3_stmt_status(handle_.get(), SQLITE_STMTSTATUS_FULLSCAN_STEP, 1) > 0;
}

void Statement::bind_null(int index) { sqlite3_bind_null(handle_.get(), index); }

void Statement::bind_integer(int index, std::int64_t value) {
  sqlite3_bind_int64(handle_.get(), index, value);
}

void Statement::bind_real(int index, double value) {
  sqlite3_bind_double(handle_.get(), index, value);
}

// SQLite takes a null pointer for NULL, and an empty view may hold one.
void Statement::bind_text(int index, std::string_view text) {
  sqlite3_bind_text64(handle_.get(), index, text.empty() ? "" : text.data(), text.size(),
                      SQLITE_STATIC, SQLITE_UTF8);
}

void Statement::bind_blob(int index, std::string_view bytes) {
  sqlite3_bind_blob64(handle_.get(), index, bytes.empty() ? "" : bytes.data(), bytes.size(),
                      SQLITE_STATIC);
}

std::int64_t Statement::integer_at(int column) const {
  return sqlite3_column_int64(handle(), column);
}

std::string_view Statement::text_at(int column) const {
  const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(handle(), column));
  return {text, static_cast<std::size_t>(sqlite3_column_bytes(handle(), column))};
}

}  // namespace flowsim::sql
