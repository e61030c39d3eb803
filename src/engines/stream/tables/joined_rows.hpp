#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/function_ref.hpp"
#include "base/limits.hpp"
#include "engines/stream/tables/rows.hpp"

namespace flowsim::stream {

/// The rows that a window reads when it is joined to tables.
///
/// SQLite only says which rows match. The documents are then put together from the originals, so
/// their values keep their JSON types, as they do in a window that has no join.
class JoinedRows {
 public:
  /// `rows` has all the rows of each source of `select`, and is borrowed. `now` is for the ONs.
  static Result<JoinedRows> match(std::shared_ptr<const Script> script, const Select& select,
                                  std::vector<const Rows*> rows, const Limits& limits,
                                  std::uint64_t seed, Instant now, Diagnostics& warnings);

  /// The SELECT, bound again now that it is known which source has each column.
  const std::shared_ptr<const Select>& select() const { return select_; }

  /// Gives each match in the order of the stream, with the place of the stream's row. The document
  /// is that row, with `kJoinedMark` and a `joined_name` for each column that is read of a table. A
  /// row that has no match comes once as it is, since it still moves the watermark.
  Status for_each(FunctionRef<Status(std::size_t place, doc::Value document)> give) const;

 private:
  explicit JoinedRows(std::vector<const Rows*> rows) : rows_{std::move(rows)} {}
  void add_columns(std::size_t source, std::int64_t row_number, doc::Builder& out) const;

  std::vector<const Rows*> rows_;
  std::shared_ptr<const Select> select_;
  /// For each match, a row's number from each source. They count from 1, and 0 is no row.
  std::vector<std::int64_t> matches_;
  MemoryAccount memory_;
};

}  // namespace flowsim::stream
