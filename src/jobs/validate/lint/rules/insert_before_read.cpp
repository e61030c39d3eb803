#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

/// An UPDATE or DELETE reads its table only to find the rows to change.
bool consults(const StatementFacts& statement, const std::string& table) {
  return statement.reads.contains(table) && !statement.writes.contains(table);
}

void check_order(std::span<const StatementFacts> statements, const std::string& table,
                 Diagnostics& found) {
  const auto insert = std::find_if(statements.begin(), statements.end(),
                                   [&](const auto& one) { return one.inserts.contains(table); });
  const auto read =
      std::find_if(insert, statements.end(), [&](const auto& one) { return consults(one, table); });
  if (read == statements.end()) return;
  found.add(
      note("insert-before-read", insert->where(),
           fmt::format("this adds to the window {} before it is read, so an event counts itself",
                       table))
          .with_detail("it is read at " + read->where().file_and_line())
          .with_hint("if only earlier events should count, read first"));
}

}  // namespace

// A table that a delayed transform deletes from is taken for a sliding window.
Status check_insert_before_read(const DerivationFacts& facts, Diagnostics& found) {
  Tables windows;
  for (const TransformFacts& transform : facts.transforms) {
    if (transform.is_delayed()) windows.insert(transform.deletes.begin(), transform.deletes.end());
  }
  for (const TransformFacts& transform : facts.transforms) {
    for (const std::string& table : transform.inserts) {
      if (windows.contains(table)) check_order(transform.statements, table, found);
    }
  }
  return {};
}

}  // namespace flowsim::lint
