#pragma once

#include <cstdint>
#include <string>

struct sqlite3_value;

namespace flowsim::sql {

/// What a table holds, or how much that changed.
struct TableSize {
  std::int64_t rows = 0;
  /// Of its values alone, as `bytes_of` counts them. Indexes and SQLite's own pages come on top.
  std::int64_t bytes = 0;

  bool operator==(const TableSize&) const = default;
  TableSize operator+(const TableSize& other) const {
    return {rows + other.rows, bytes + other.bytes};
  }
  TableSize operator-(const TableSize& other) const {
    return {rows - other.rows, bytes - other.bytes};
  }
};

struct TableGrowth {
  std::string table;
  TableSize by;
};

/// The length of a text or a BLOB, 8 for a number, and nothing for NULL.
std::int64_t bytes_of(sqlite3_value* value);

}  // namespace flowsim::sql
