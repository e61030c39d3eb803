#include "data/sql/row_watch.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "data/sql/names.hpp"
#include "data/sql/versions.hpp"

namespace flowsim::sql {

RowWatch::RowWatch(Database& database) : database_{database} {
  const auto hook = [](void* self, sqlite3*, int operation, const char* schema, const char* table,
                       sqlite3_int64 /*old_rowid*/, sqlite3_int64 /*rowid*/) {
    static_cast<RowWatch*>(self)->on_change(operation, schema, table);
  };
  sqlite3_preupdate_hook(database_.handle(), hook, this);
}

RowWatch::~RowWatch() { sqlite3_preupdate_hook(database_.handle(), nullptr, nullptr); }

void RowWatch::capture(std::size_t statement) {
  is_capturing_ = true;
  statement_ = statement;
}

void RowWatch::on_change(int operation, const char* schema, const char* table) {
  if (is_measuring_ && std::string_view{schema} == "main") add_growth(operation, table);
  if (!is_capturing_) return;
  if (changes_.rows.size() == kMostRows) {
    ++changes_.unlisted;
    return;
  }
  RowChange& change = changes_.rows.emplace_back(RowChange{statement_, table});
  if (operation != SQLITE_INSERT) change.before = values(sqlite3_preupdate_old);
  if (operation != SQLITE_DELETE) change.after = values(sqlite3_preupdate_new);
}

void RowWatch::measure() {
  is_measuring_ = true;
  growth_.clear();
}

void RowWatch::add_growth(int operation, const char* table) {
  auto growth = std::ranges::find(growth_, std::string_view{table}, &TableGrowth::table);
  if (growth == growth_.end()) growth = growth_.insert(growth, {table});
  if (operation != SQLITE_INSERT) growth->by = growth->by - size_of_row(sqlite3_preupdate_old);
  if (operation != SQLITE_DELETE) growth->by = growth->by + size_of_row(sqlite3_preupdate_new);
}

TableSize RowWatch::size_of_row(ValueReader read) const {
  TableSize size{.rows = 1};
  for (int column = 0; column < sqlite3_preupdate_count(database_.handle()); ++column) {
    sqlite3_value* value = nullptr;
    if (read(database_.handle(), column, &value) == SQLITE_OK) size.bytes += bytes_of(value);
  }
  return size;
}

std::span<const TableGrowth> RowWatch::take_growth() {
  is_measuring_ = false;
  return growth_;
}

doc::Document RowWatch::values(ValueReader read) {
  builder_.begin_array();
  for (int column = 0; column < sqlite3_preupdate_count(database_.handle()); ++column) {
    sqlite3_value* value = nullptr;
    const bool is_there = read(database_.handle(), column, &value) == SQLITE_OK;
    builder_.value(is_there ? packer_.pack_any(value) : doc::Value::null());
  }
  builder_.end();
  return builder_.finish();
}

Result<RowChanges> RowWatch::take() {
  is_capturing_ = false;
  RowChanges taken{.unlisted = std::exchange(changes_.unlisted, 0)};
  for (RowChange& change : changes_.rows) {
    const std::size_t count = (change.before ? change.before : change.after).root().size();
    const std::vector<Column>& columns = *TRY(columns_of(change.table, count));
    if (columns.empty()) continue;
    // An older library mixes up the columns of a table that has one which is not stored.
    if (is_older_than_flows() && !std::ranges::all_of(columns, &Column::is_stored)) {
      ++taken.unlisted;
      continue;
    }
    change.before = named(change.before, columns, /*may_lack_defaults=*/is_older_than_flows());
    change.after = named(change.after, columns, /*may_lack_defaults=*/false);
    taken.rows.push_back(std::move(change));
  }
  changes_.rows.clear();
  return taken;
}

Result<const std::vector<RowWatch::Column>*> RowWatch::columns_of(const std::string& table,
                                                                  std::size_t count) {
  const auto [entry, is_new] = columns_.try_emplace(table);
  std::vector<Column>& columns = entry->second;
  // The SQL may have altered the table since it was last looked up.
  if (!is_new && (columns.empty() || columns.size() == count)) return &columns;
  columns.clear();
  const Database::Unlimited unlimited{database_};
  Statement query = TRY(database_.prepare_own(
      fmt::format("SELECT name, hidden <> 2, dflt_value NOTNULL FROM pragma_table_xinfo({0})"
                  " WHERE EXISTS (SELECT 1 FROM pragma_table_list({0}) WHERE type = 'table')",
                  quote_string(table))));
  while (TRY(query.step())) {
    columns.push_back(
        {std::string{query.text_at(0)}, query.integer_at(1) != 0, query.integer_at(2) != 0});
  }
  return &columns;
}

doc::Document RowWatch::named(const doc::Document& row, const std::vector<Column>& columns,
                              bool may_lack_defaults) {
  if (!row) return {};
  builder_.begin_object();
  for (std::size_t index = 0; index < std::min(columns.size(), row.root().size()); ++index) {
    const Column& column = columns[index];
    const doc::Value value = row.root().item(index);
    const bool is_unknown = may_lack_defaults && column.has_default && value.is_null();
    if (column.is_stored && !is_unknown) builder_.key(column.name).value(value);
  }
  builder_.end();
  return builder_.finish();
}

}  // namespace flowsim::sql
