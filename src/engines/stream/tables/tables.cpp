#include "engines/stream/tables/tables.hpp"

#include <fmt/core.h>

#include <utility>

#include "engines/stream/bind/result_packer.hpp"
#include "engines/stream/functions/install.hpp"
#include "engines/stream/tables/indexes.hpp"
#include "engines/stream/tables/missing_columns.hpp"
#include "engines/stream/tables/select_writer.hpp"

namespace flowsim::stream {
namespace {

bool has_unknown_columns(const Select& select) {
  bool found = false;
  for_each_select(select, [&](const Select& inner) {
    for (const Core& core : inner.cores) found = found || core.has_unknown_columns;
    return !found;
  });
  return found;
}

}  // namespace

Result<Tables> Tables::open(const Limits& limits, std::uint64_t seed) {
  MemoryMeter::of_this_thread().set_limit(limits.memory_bytes);
  return Tables{TRY(open_database({limits.steps * 100, Random::named(seed, "tables")}))};
}

Status Tables::load(const std::string& name, const Rows& rows,
                    const std::vector<const TableSelect*>& readers) {
  Relation& table = tables_[name] = rows.describe(WantedColumns{readers});
  table.name = name;
  empty_tables_.erase(name);
  if (rows.rows.empty()) empty_tables_.insert(name);
  Status written = write_table(*database_, table, rows);
  if (!written && !readers.empty() && written.error().code == "integer-too-large")
    written.error().where = readers.front()->script->locate(*readers.front()->bound->written);
  return written;
}

Status Tables::declare(const std::string& name, const Relation& relation,
                       const std::vector<const TableSelect*>& readers) {
  if (!relation.is_open()) return load(name, {relation}, readers);
  Relation& table = tables_[name] = relation;
  table.name = name;
  return write_table(*database_, table, {});
}

// SQLite refuses an index on a table that is not loaded yet, or has a time in it that cannot be
// read. The query then scans, and reports such a time if it meets one. So it does a fault of its
// own.
void Tables::index_compared_columns(const TableSelect& query) {
  Diagnostics unused;
  const auto select = query.bind_over(tables_, unused);
  if (!select) return;
  for (const auto& [table, expression] : choose_indexes(*query.script, **select, query.time_zone)) {
    static_cast<void>(database_->execute_own(
        fmt::format("CREATE INDEX IF NOT EXISTS {} ON {} ({})",
                    sql::quote_name(fmt::format("{} by {}", table, expression)),
                    sql::quote_name(table), expression)));
  }
}

Result<PreparedSelect> Tables::prepare(const TableSelect& query, Diagnostics& warnings) {
  const auto select = TRY(query.bind_over(tables_, warnings));
  auto prepared = TRY(prepare_bound(query, *select, warnings));
  return PreparedSelect{query.script, std::move(prepared), select};
}

Result<PreparedSelect> Tables::prepare_as_bound(const TableSelect& query, Diagnostics& warnings) {
  auto prepared = TRY(prepare_bound(query, *query.bound, warnings));
  return PreparedSelect{query.script, std::move(prepared), query.bound};
}

Result<Relation> Tables::check(const TableSelect& query) {
  Diagnostics unused;
  const auto select = TRY(query.bind_over(tables_, unused));
  auto statement = prepare_bound(query, *select, unused);
  // SQLite counts columns, as in a UNION, and a `*` has not yet all of its own.
  if (!statement && (statement.error().code != "sql-error" || !has_unknown_columns(*select)))
    return std::move(statement).failure();
  return select->results;
}

Result<sql::Statement> Tables::prepare_bound(const TableSelect& query, const Select& select,
                                             Diagnostics& warnings) {
  TRY(explain_missing_columns(*query.script, select, empty_tables_, warnings));
  auto statement =
      database_->prepare(TRY(write_for_tables(*query.script, select, query.time_zone)));
  // Its hint would be about lambdas.
  if (!statement && statement.error().code == "sql-error") statement.error().hint.clear();
  return statement;
}

Status Tables::run(PreparedSelect& query, Instant now, Diagnostics& warnings,
                   FunctionRef<Status(doc::Value)> give) {
  sql::RowPacker packer;
  doc::Builder row;
  database_->start_work(now);
  differences_->start_script();
  while (TRY(query.statement.step())) {
    row.clear();
    row.begin_object();
    int place = 0;
    for (const Relation::Column& column : query.bound->results.columns) {
      row.key(column.name);
      TRY(pack_result(query.statement, place++, column.type, packer, row));
    }
    row.end();
    TRY(give(row.view()));
  }
  differences_->report(*query.script, warnings);
  return {};
}

}  // namespace flowsim::stream
