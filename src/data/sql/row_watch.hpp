#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "data/doc/builder.hpp"
#include "data/sql/convert.hpp"
#include "data/sql/database.hpp"
#include "data/sql/row_change.hpp"
#include "data/sql/table_size.hpp"

struct sqlite3_value;

namespace flowsim::sql {

/// Captures the rows that SQL changes, before and after, those of triggers, cascades and REPLACE
/// among them. It can also add up how much each table grows. It sees nothing of virtual tables.
///
/// SQLite calls it just before each change, where no SQL may run. So it first keeps bare values,
/// and `take` gives them their columns' names.
class RowWatch {
 public:
  /// Of what one `take` covers, it keeps this many rows and counts the rest.
  static constexpr std::size_t kMostRows = 50;

  /// Borrows `database`. Prepare statements after making this: one that is older may empty a table
  /// without visiting its rows.
  explicit RowWatch(Database& database);
  RowWatch(const RowWatch&) = delete;
  RowWatch& operator=(const RowWatch&) = delete;
  ~RowWatch();

  /// Captures from now on, as the work of that statement.
  void capture(std::size_t statement);
  /// Stops capturing. Call it between statements.
  Result<RowChanges> take();

  /// Starts adding up afresh. This keeps no rows, and so misses none however many change.
  void measure();
  /// Stops that. It lists each table that changed, those that back a virtual one too, and is valid
  /// until the next `measure`.
  std::span<const TableGrowth> take_growth();

 private:
  struct Column {
    std::string name;
    /// A generated column that is not stored has no value to show.
    bool is_stored;
    bool has_default;
  };
  using ValueReader = int (*)(sqlite3*, int, sqlite3_value**);

  void on_change(int operation, const char* schema, const char* table);
  void add_growth(int operation, const char* table);
  TableSize size_of_row(ValueReader read) const;
  doc::Document values(ValueReader read);
  Result<const std::vector<Column>*> columns_of(const std::string& table, std::size_t count);
  /// For a column that ALTER TABLE added after a row was written, an older library gives NULL in
  /// place of the default. If the row `may_lack_defaults`, what could be such a NULL is left out.
  doc::Document named(const doc::Document& row, const std::vector<Column>& columns,
                      bool may_lack_defaults);

  Database& database_;
  bool is_capturing_ = false;
  std::size_t statement_ = 0;
  /// Until `take`, each row is an array.
  RowChanges changes_;
  /// Empty for a table that only backs a virtual one.
  std::map<std::string, std::vector<Column>, std::less<>> columns_;
  bool is_measuring_ = false;
  std::vector<TableGrowth> growth_;
  RowPacker packer_;
  doc::Builder builder_;
};

}  // namespace flowsim::sql
