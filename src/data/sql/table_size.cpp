#include "data/sql/table_size.hpp"

#include <sqlite3.h>

namespace flowsim::sql {

std::int64_t bytes_of(sqlite3_value* value) {
  const int type = sqlite3_value_type(value);
  if (type == SQLITE_TEXT || type == SQLITE_BLOB) return sqlite3_value_bytes(value);
  return type == SQLITE_NULL ? 0 : 8;
}

}  // namespace flowsim::sql
