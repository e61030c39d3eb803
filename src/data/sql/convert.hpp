#pragma once

#include <string>
#include <vector>

#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "data/doc/json_parser.hpp"
#include "data/sql/statement.hpp"

struct sqlite3_value;

/// Between JSON values and SQLite's, by Flow's rules.
namespace flowsim::sql {

/// Binds a boolean as 0 or 1, and an array or object as JSON text, which `scratch` then holds.
/// An absent value is NULL. Fails, without a location, for an integer that SQLite cannot hold.
Status bind_value(Statement& statement, int index, doc::Value value, std::string& scratch);

/// Packs the current row of a statement. A blob becomes base64, an infinity `"inf"`, and text
/// that parses as an object or an array becomes one.
class RowPacker {
 public:
  /// An object with a property for each column, under `names`. Valid until the next call.
  Result<doc::Value> pack_row(const Statement& statement, const std::vector<std::string>& names);
  /// The value of one column alone. Valid until the next call.
  Result<doc::Value> pack_column(const Statement& statement, int column);
  /// For showing a value, and so never fails: text that is not UTF-8 is taken for a blob.
  doc::Value pack_any(sqlite3_value* value);

 private:
  /// False for text that is not UTF-8.
  bool append(sqlite3_value* value);
  bool parse_nested(std::string_view text);

  doc::Builder row_;
  doc::Builder nested_;
  doc::JsonParser parser_;
};

/// The error for a number above 2^63 - 1.
Diagnostic integer_too_large(doc::Value value);

}  // namespace flowsim::sql
