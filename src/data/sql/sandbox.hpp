#pragma once

#include <string>
#include <vector>

struct sqlite3;

namespace flowsim::sql {

/// Something that a statement does, as SQLite's authorizer reports it while preparing.
struct Access {
  enum class Kind { Read, Insert, Update, Delete, Call };

  Kind kind;
  /// The table, or the function in lower case.
  std::string name;
  /// For Read and Update. Empty when a table is read for no column, as by `count(*)`.
  std::string column;
};

/// Keeps users' SQL from files, extensions, process-wide settings and the transaction.
struct Sandbox {
  /// Off while our own SQL runs.
  bool enforced = true;
  /// Why the last statement was refused.
  std::string refusal;
  /// Set once a statement uses a savepoint or defers foreign keys. Both last until SQLite commits,
  /// so the database can no longer stay inside one long transaction.
  bool needs_real_commits = false;
  /// Where to record accesses, if anywhere.
  std::vector<Access>* log = nullptr;

  /// The sandbox must outlive the connection, and stay where it is.
  void install(sqlite3* connection);
};

}  // namespace flowsim::sql
