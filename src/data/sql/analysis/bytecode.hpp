#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "data/sql/database.hpp"

namespace flowsim::sql {

/// What EXPLAIN lists for a statement. Aliases, CTEs and views are gone by then, and triggers,
/// foreign keys and column defaults are spelt out.
struct Bytecode {
  struct Instruction {
    std::string opcode;
    std::int64_t p1 = 0;
    std::int64_t p2 = 0;
    std::int64_t p3 = 0;
    std::string p4;
    std::int64_t p5 = 0;
    /// The table that it opens, itself or by an index. Empty for other instructions.
    std::string table;
    bool opens_partial_index = false;

    /// The name of the function that it calls, if it does.
    std::string_view function() const;
  };
  /// Indexed by address.
  using Routine = std::vector<Instruction>;

  /// The statement's own, then those of its triggers and foreign key actions.
  std::vector<Routine> routines;

  std::set<std::string> tables_read() const;
  std::set<std::string> functions_called() const;
  /// A table for each loop that may visit all of its rows.
  std::multiset<std::string> tables_scanned() const;
};

/// `statement` must be one that the sandbox has let through.
Result<Bytecode> explain(Database& database, std::string_view statement);

}  // namespace flowsim::sql
