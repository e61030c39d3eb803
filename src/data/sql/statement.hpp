#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "data/sql/script.hpp"

struct sqlite3_stmt;

namespace flowsim::sql {

class Database;

/// A prepared statement. It must not outlive its Database.
class Statement {
 public:
  /// Runs on to the next row. False at the end, and after that or a failure the statement is
  /// ready to run again. A failure is located at the start of the statement.
  Result<bool> step();
  /// Runs to the end, discarding any rows.
  Status run();

  /// As written, in SQLite's order: the first is bound as 1. An anonymous one is `?`.
  std::vector<std::string> parameter_names() const;
  /// The first use of a parameter.
  Location locate_parameter(std::string_view name) const;
  std::vector<std::string> column_names() const;
  bool is_read_only() const;
  /// Whether it has scanned a whole table since this was last asked.
  bool take_full_scan();

  /// Text and blobs are borrowed until the next binding.
  void bind_null(int index);
  void bind_integer(int index, std::int64_t value);
  void bind_real(int index, double value);
  void bind_text(int index, std::string_view text);
  void bind_blob(int index, std::string_view bytes);

  std::int64_t integer_at(int column) const;
  /// Valid until the next step.
  std::string_view text_at(int column) const;

  sqlite3_stmt* handle() const { return handle_.get(); }
  Location where() const { return text_.block ? text_.locate() : Location{}; }

 private:
  friend class Database;
  struct Finalize {
    void operator()(sqlite3_stmt* handle) const noexcept;
  };

  Statement(Database& database, sqlite3_stmt* handle, StatementText text)
      : database_{&database}, handle_{handle}, text_{std::move(text)} {}

  Database* database_;
  std::unique_ptr<sqlite3_stmt, Finalize> handle_;
  /// Empty for SQL of our own.
  StatementText text_;
};

}  // namespace flowsim::sql
