#pragma once

#include <string>
#include <vector>

#include "base/limits.hpp"
#include "data/doc/document.hpp"
#include "data/sql/database.hpp"
#include "engines/stream/tables/table_select.hpp"

namespace flowsim::stream {

/// Rows, each an object.
struct Rows {
  /// What was known of their columns before they came.
  Relation relation;
  std::vector<doc::Document> rows;
  /// For rows of a stream, the clock at each one's publication.
  std::vector<Instant> published;

  /// Keeps a row of a stream, at the cost of `memory`.
  Status keep(doc::Value row, Instant now, MemoryAccount& memory) {
    published.push_back(now);
    return memory.charge(rows.emplace_back(row).footprint() + 2 * sizeof now);
  }

  /// Those declared, or else every property of any row, in the order of their names.
  std::vector<std::string> column_names() const;
  /// Their columns as a table: those declared, or else the wanted properties that some row has.
  Relation describe(const WantedColumns& wanted) const;
};

/// Makes, or replaces, the table of `rows` that `table` describes.
Status write_table(sql::Database& database, const Relation& table, const Rows& rows);

}  // namespace flowsim::stream
