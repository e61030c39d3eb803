#pragma once

#include "data/doc/builder.hpp"
#include "data/sql/convert.hpp"
#include "engines/stream/functions/table.hpp"

namespace flowsim::stream {

/// Appends a column of a statement's current row. SQLite has no booleans, and cannot tell a string
/// from the array or object that it spells, so the expression's `type` settles those.
inline Status pack_result(const sql::Statement& statement, int column, ValueType type,
                          sql::RowPacker& packer, doc::Builder& out) {
  const doc::Value value = TRY(packer.pack_column(statement, column));
  if (type == ValueType::Boolean && value.is(doc::Kind::Integer)) {
    out.boolean(value.as_integer() != 0);
  } else if (type == ValueType::String && (value.is_array() || value.is_object())) {
    out.string(statement.text_at(column));
  } else {
    out.value(value);
  }
  return {};
}

}  // namespace flowsim::stream
