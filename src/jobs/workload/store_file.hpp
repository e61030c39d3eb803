#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "data/doc/value.hpp"
#include "jobs/workload/store.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace flowsim::workload {

/// A prepared statement on a store. Parameters count from 1 and are copied; columns count from 0.
class StoreQuery {
 public:
  void bind(int index, std::int64_t number);
  void bind(int index, std::string_view text);
  /// As `sql::bind_value` does. A failure has no location.
  Status bind_value(int index, doc::Value value);
  /// Binds ?1 to the run's workload, and ?2 and ?3 to its window's bounds if it has one.
  void bind_workload_and_window(const RunRecord& run);

  /// False at the end. After that or a failure it is ready to run again.
  Result<bool> step();
  Status run();

  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  /// Empty for NULL.
  std::string text(int column) const;
  /// From the bounds in `column` and the next, or nothing if both are NULL.
  Result<std::optional<Window>> window(int column) const;

 private:
  friend class StoreFile;
  struct Finalize {
    void operator()(sqlite3_stmt* handle) const noexcept;
  };

  StoreQuery(const StoreFile& file, sqlite3_stmt* handle) : file_{&file}, handle_{handle} {}
  void note_binding(int code);

  const StoreFile* file_;
  std::unique_ptr<sqlite3_stmt, Finalize> handle_;
  /// SQLite's code for a binding that failed, which the next step reports.
  int binding_fault_ = 0;
};

/// The connection to a store, and the store's format. It is no sql::Database, because that runs the
/// user's SQL in memory, in a sandbox and under a step limit. This runs only our own, on a file.
class StoreFile {
 public:
  /// See `RunStore::open`.
  static Result<std::unique_ptr<StoreFile>> open(const std::string& path, RunStore::Access access);

  Result<StoreQuery> prepare(const std::string& sql) const;
  Status execute(const std::string& sql) const;
  /// SQLite ends a transaction itself after some failures, such as a full disk.
  bool in_transaction() const;

  /// The error for SQLite's result `code`.
  Diagnostic fault(int code) const;
  Diagnostic damaged(std::string_view how) const;

 private:
  struct Close {
    void operator()(sqlite3* handle) const noexcept;
  };

  Status connect(RunStore::Access access);
  Status check_header() const;
  Status check_version() const;
  Status create_if_empty() const;
  Result<std::int64_t> read_pragma(std::string_view name) const;
  Diagnostic not_a_store() const;

  /// As messages show it.
  std::string name_;
  std::string path_;
  std::unique_ptr<sqlite3, Close> handle_;
};

}  // namespace flowsim::workload
