#pragma once

#include <memory>
#include <string>

struct sqlite3;
struct sqlite3_context;
struct sqlite3_stmt;
struct sqlite3_value;

namespace flowsim::sql {

/// One of SQLite's own functions, for a replacement to call. Replacing a function hides the
/// original, so this runs it on a second, empty connection.
class Builtin {
 public:
  /// `query` selects one value from as many parameters as each call has arguments. `setup` runs
  /// before it, once.
  explicit Builtin(std::string query, std::string setup = {});

  /// Makes the query's value or its failure the result of `context`. True if that is NULL.
  bool call(sqlite3_context* context, int count, sqlite3_value** arguments);

 private:
  int prepare();

  std::string query_;
  std::string setup_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

}  // namespace flowsim::sql
