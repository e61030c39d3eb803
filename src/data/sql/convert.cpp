#include "data/sql/convert.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cmath>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::sql {
namespace {

std::string_view bytes_of(const void* bytes, sqlite3_value* value) {
  return {static_cast<const char*>(bytes), static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

[[gnu::cold]] Diagnostic not_utf8(const Statement& statement, int column) {
  return error(
             "bad-encoding", statement.where(),
             fmt::format("the text in column `{}` is not UTF-8", statement.column_names()[column]))
      .with_hint("leave it as a BLOB, which is published as base64");
}

}  // namespace

Diagnostic integer_too_large(doc::Value value) {
  return error("integer-too-large", {},
               fmt::format("{} is too large for an INTEGER of SQLite", value.as_unsigned()))
      .with_hint("carry such numbers as strings");
}

Status bind_value(Statement& statement, int index, doc::Value value, std::string& scratch) {
  switch (value ? value.kind() : doc::Kind::Null) {
    case doc::Kind::Null: statement.bind_null(index); break;
    case doc::Kind::Boolean: statement.bind_integer(index, value.as_boolean() ? 1 : 0); break;
    case doc::Kind::Integer: statement.bind_integer(index, value.as_integer()); break;
    case doc::Kind::Float: statement.bind_real(index, value.as_float()); break;
    case doc::Kind::String: statement.bind_text(index, value.as_string()); break;
    case doc::Kind::Unsigned: return integer_too_large(value);
    case doc::Kind::Array:
    case doc::Kind::Object:
      scratch.clear();
      doc::write_json(value, scratch);
      statement.bind_text(index, scratch);
  }
  return {};
}

Result<doc::Value> RowPacker::pack_row(const Statement& statement,
                                       const std::vector<std::string>& names) {
  row_.clear();
  row_.begin_object();
  for (int column = 0; column < static_cast<int>(names.size()); ++column) {
    row_.key(names[column]);
    if (!append(sqlite3_column_value(statement.handle(), column)))
      return not_utf8(statement, column);
  }
  row_.end();
  return row_.view();
}

Result<doc::Value> RowPacker::pack_column(const Statement& statement, int column) {
  row_.clear();
  if (!append(sqlite3_column_value(statement.handle(), column))) return not_utf8(statement, column);
  return row_.view();
}

doc::Value RowPacker::pack_any(sqlite3_value* value) {
  row_.clear();
  if (!append(value)) row_.string(encode_base64(bytes_of(sqlite3_value_blob(value), value)));
  return row_.view();
}

bool RowPacker::append(sqlite3_value* value) {
  switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER: row_.integer(sqlite3_value_int64(value)); break;
    case SQLITE_FLOAT: {
      const double real = sqlite3_value_double(value);
      if (std::isfinite(real)) {
        row_.real(real);
      } else {
        row_.string(real > 0 ? "inf" : "-inf");
      }
      break;
    }
    case SQLITE_BLOB: row_.string(encode_base64(bytes_of(sqlite3_value_blob(value), value))); break;
    case SQLITE_TEXT: {
      // Asking for text would copy a borrowed string just to end it with a NUL.
      const std::string_view text = bytes_of(sqlite3_value_blob(value), value);
      if (parse_nested(text)) {
        row_.value(nested_.view());
      } else if (find_invalid_utf8(text)) {
        return false;
      } else {
        row_.string(text);
      }
      break;
    }
    default: row_.null();
  }
  return true;
}

bool RowPacker::parse_nested(std::string_view text) {
  const bool bracketed = text.size() >= 2 && ((text.front() == '{' && text.back() == '}') ||
                                              (text.front() == '[' && text.back() == ']'));
  // `parse` gives a fault, or nothing on success.
  return bracketed && !parser_.parse(text, nested_);
}

}  // namespace flowsim::sql
