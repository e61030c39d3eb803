#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/sql/analysis/outline.hpp"
#include "jobs/validate/lint/rules.hpp"

namespace flowsim::lint {
namespace {

using Columns = std::vector<std::string>;

/// What an index does for a statement, from the most use to the least.
enum class Gain { Equality, Range, Order, None };

/// Finds the index that spares a statement a scan, by creating each candidate and asking SQLite.
class IndexAdvisor {
 public:
  IndexAdvisor(sql::Database& database, const StatementFacts& statement, const std::string& table)
      : database_{database}, statement_{statement}, table_{table} {}

  /// Empty if no index on plain columns would help.
  Result<Columns> best_index() {
    // An index serves any number of columns compared with `=`, and after them one more that is
    // compared by range or sorted on.
    Columns best;
    std::string last;
    Gain gain_of_last = Gain::None;
    for (const std::string& column : columns_read()) {
      const Gain gain = TRY(try_index({column}));
      if (gain == Gain::Equality) {
        best.push_back(column);
      } else if (gain < gain_of_last) {
        last = column;
        gain_of_last = gain;
      }
    }
    if (gain_of_last != Gain::None) best.push_back(last);
    if (best.size() > 1 && TRY(try_index(best)) == Gain::None) best.resize(1);
    return best;
  }

  std::string create_index(const std::string& name, const Columns& columns) {
    Columns spelt;
    for (const std::string& column : columns) spelt.push_back(spell(column));
    return fmt::format("CREATE INDEX {} ON {} ({});", spell(name), spell(table_),
                       join(spelt, ", "));
  }

 private:
  /// Quoted only if SQLite would not take it bare.
  std::string spell(const std::string& name) {
    const auto tokens = sql::tokenize(name);
    const bool is_bare = tokens.size() == 1 && tokens.front().kind == sql::TokenKind::Word &&
                         tokens.front().text == name &&
                         database_.prepare_own(fmt::format("SELECT 1 AS {}", name));
    return is_bare ? name : sql::quote_name(name);
  }

  Columns columns_read() const {
    Columns columns;
    for (const sql::Access& access : statement_.compiled->accesses) {
      if (access.kind == sql::Access::Kind::Read && access.name == table_ &&
          !access.column.empty() && access.column != "ROWID" &&
          std::find(columns.begin(), columns.end(), access.column) == columns.end()) {
        columns.push_back(access.column);
      }
    }
    return columns;
  }

  Result<Gain> try_index(const Columns& columns) {
    if (!database_.execute_own(create_index("flowsim_trial", columns))) return Gain::None;
    auto gain = measure(columns.front());
    TRY(database_.execute_own("DROP INDEX flowsim_trial"));
    return gain;
  }

  /// What the trial index, which starts with `column`, does for the statement.
  Result<Gain> measure(const std::string& column) {
    const std::string_view text = statement_.compiled->text.text();
    const std::size_t scans = TRY(sql::explain(database_, text)).tables_scanned().count(table_);
    if (scans >= statement_.bytecode.tables_scanned().count(table_)) return Gain::None;

    const sql::Database::Unlimited unlimited{database_};
    auto steps = TRY(database_.prepare_own(fmt::format("EXPLAIN QUERY PLAN {}", text)));
    Gain gain = Gain::Order;
    while (TRY(steps.step())) {
      const std::string_view detail = steps.text_at(3);
      if (contains(detail, fmt::format("flowsim_trial ({}=?", column))) return Gain::Equality;
      if (contains(detail, "flowsim_trial (")) gain = Gain::Range;
    }
    return gain;
  }

  sql::Database& database_;
  const StatementFacts& statement_;
  const std::string& table_;
};

Result<std::string> advise(sql::Database& database, const StatementFacts& statement,
                           const std::string& table) {
  IndexAdvisor advisor{database, statement, table};
  const Columns columns = TRY(advisor.best_index());
  const auto pieces = sql::outline(statement.tokens);
  if (columns.empty() && has_any(from_first(pieces, {"where"}), {"or"})) {
    return "no one index would help: each side of an OR needs its own";
  }
  if (columns.empty()) {
    return "no plain index would help: narrow it with a WHERE that compares a column, or keep a "
           "running total";
  }
  return "add a migration: " + advisor.create_index(table + "_" + join(columns, "_"), columns);
}

}  // namespace

// A scan is quick in a test, and slows with every row that production adds to the table.
Status check_full_scan(const DerivationFacts& facts, Diagnostics& found) {
  for (const TransformFacts& transform : facts.transforms) {
    for (const StatementFacts& statement : transform.statements) {
      const auto scans = statement.bytecode.tables_scanned();
      for (const std::string& table : Tables{scans.begin(), scans.end()}) {
        if (!facts.written.contains(table)) continue;
        std::string hint = TRY(advise(*facts.database, statement, table));
        found.add(warning("full-scan", statement.where(),
                          fmt::format("this statement scans all of {} for each document", table))
                      .with_hint(std::move(hint)));
      }
    }
  }
  return {};
}

}  // namespace flowsim::lint
