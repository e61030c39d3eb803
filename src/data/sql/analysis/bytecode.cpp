#include "data/sql/analysis/bytecode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace flowsim::sql {
namespace {

using Instruction = Bytecode::Instruction;

/// The counters of sqlite3_stmt_status that a loop adds to, as its P5.
constexpr std::int64_t kFullScanCounter = 1;
constexpr std::int64_t kAutomaticIndexCounter = 3;

/// The jumps by which a WHERE, a join or a DISTINCT passes over a row.
constexpr std::array<std::string_view, 26> kRowTests{
    "Eq",     "Ne",     "Lt",      "Le",     "Gt",       "Ge",        "If",
    "IfNot",  "IsNull", "NotNull", "Found",  "NotFound", "NotExists", "SeekRowid",
    "SeekGE", "SeekGT", "SeekLE",  "SeekLT", "IdxGE",    "IdxGT",     "IdxLE",
    "IdxLT",  "Rewind", "Filter",  "Goto",   "IsType"};

/// An instruction opens a b-tree by its root page (P2) in a database (P3). Finds whose that is.
Status name_table(Database& database, Instruction& open) {
  auto owner = TRY(database.prepare_own(fmt::format(
      "SELECT tbl_name, (SELECT partial FROM pragma_index_list(s.tbl_name) WHERE name = s.name) "
      "FROM {}.sqlite_schema AS s WHERE rootpage = {}",
      open.p3 == 1 ? "temp" : "main", open.p2)));
  if (TRY(owner.step())) {
    open.table = owner.text_at(0);
    open.opens_partial_index = owner.integer_at(1) != 0;
  }
  return {};
}

/// Whether the loop that ends at `end` takes every row it meets and then leaves, as for min, max,
/// EXISTS and LIMIT in the order of an index. Or it only runs to mend a broken foreign key.
bool is_cut_short(const Bytecode::Routine& routine, std::int64_t end) {
  bool leaves = false;
  bool skips_rows = false;
  // The instruction that ends a loop jumps back to its start, which is its P2.
  for (std::int64_t at = routine[end].p2; at < end; ++at) {
    const Instruction& step = routine[at];
    if (step.opcode == "FkCounter" && step.p2 < 0) return true;
    const bool ends_loops =
        step.opcode == "DecrJumpZero" || (step.opcode == "Goto" && at + 1 == end);
    leaves = leaves || (ends_loops && step.p2 > end);
    skips_rows = skips_rows || (step.p2 == end && std::find(kRowTests.begin(), kRowTests.end(),
                                                            step.opcode) != kRowTests.end());
  }
  return leaves && !skips_rows;
}

bool visits_every_row(const Bytecode::Routine& routine, std::size_t at) {
  const Instruction& step = routine[at];
  if (step.opcode == "Count") return true;
  return (step.opcode == "Next" || step.opcode == "Prev") &&
         (step.p5 == kFullScanCounter || step.p5 == kAutomaticIndexCounter) &&
         !is_cut_short(routine, static_cast<std::int64_t>(at));
}

}  // namespace

std::string_view Bytecode::Instruction::function() const {
  if (opcode != "Function" && opcode != "PureFunc") return {};
  return std::string_view{p4}.substr(0, p4.find('('));
}

std::set<std::string> Bytecode::tables_read() const {
  std::set<std::string> tables;
  for (const Routine& routine : routines) {
    for (const Instruction& step : routine) {
      if (!step.table.empty() && step.opcode != "OpenWrite") tables.insert(step.table);
    }
  }
  return tables;
}

std::set<std::string> Bytecode::functions_called() const {
  std::set<std::string> names;
  for (const Routine& routine : routines) {
    for (const Instruction& step : routine) {
      if (!step.function().empty()) names.emplace(step.function());
    }
  }
  return names;
}

std::multiset<std::string> Bytecode::tables_scanned() const {
  std::multiset<std::string> tables;
  for (const Routine& routine : routines) {
    // P1 is the cursor, both where a table is opened and where a loop steps through it. A partial
    // index holds only some of the rows, so a loop over one is no scan.
    std::map<std::int64_t, std::string> by_cursor;
    for (std::size_t at = 0; at < routine.size(); ++at) {
      const Instruction& step = routine[at];
      if (!step.table.empty() && !step.opens_partial_index) by_cursor[step.p1] = step.table;
      const auto cursor = by_cursor.find(step.p1);
      if (cursor != by_cursor.end() && visits_every_row(routine, at)) tables.insert(cursor->second);
    }
  }
  return tables;
}

Result<Bytecode> explain(Database& database, std::string_view statement) {
  const Database::Unlimited unlimited{database};
  auto listing = TRY(database.prepare_own(fmt::format("EXPLAIN {}", statement)));
  Bytecode code;
  while (TRY(listing.step())) {
    // Addresses start again from 0 in each trigger's routine.
    if (listing.integer_at(0) == 0) code.routines.emplace_back();
    Instruction step{std::string{listing.text_at(1)}, listing.integer_at(2),
                     listing.integer_at(3),           listing.integer_at(4),
                     std::string{listing.text_at(5)}, listing.integer_at(6)};
    if (step.opcode == "OpenRead" || step.opcode == "OpenWrite" || step.opcode == "ReopenIdx") {
      TRY(name_table(database, step));
    }
    code.routines.back().push_back(std::move(step));
  }
  return code;
}

}  // namespace flowsim::sql
