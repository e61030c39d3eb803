#include "engines/stream/tables/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string_view>

#include "base/text.hpp"
#include "data/doc/stamp.hpp"
#include "data/sql/convert.hpp"
#include "engines/stream/bind/sql_writer.hpp"

namespace flowsim::stream {
namespace {

/// Whether the values are all booleans or all strings, which a result can then restore.
ValueType type_seen(const Rows& rows, const std::string& column) {
  bool all_booleans = true;
  bool all_strings = true;
  std::size_t hint = 0;
  for (const doc::Document& row : rows.rows) {
    const doc::Value value = row.root().find(column, hint);
    if (!value || value.is_null()) continue;
    all_booleans = all_booleans && value.is(doc::Kind::Boolean);
    all_strings = all_strings && value.is_string();
    if (!all_booleans && !all_strings) return ValueType::Unknown;
  }
  return all_strings ? ValueType::String : ValueType::Boolean;
}

Status insert_rows(sql::Statement& insert, const Relation& table, const Rows& rows) {
  const auto& columns = table.columns;
  std::vector<std::string> scratch(columns.size());
  std::vector<std::size_t> hints(columns.size());
  for (std::size_t r = 0; r < rows.rows.size(); ++r) {
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const doc::Value value = rows.rows[r].root().find(columns[c].name, hints[c]);
      const int index = static_cast<int>(c + 1);
      std::optional<Instant> time;
      if (columns[c].name == kTimeColumn && r < rows.published.size())
        time = value ? doc::to_instant(value) : rows.published[r];
      if (time) {
        scratch[c] = format_bound(*time);
        insert.bind_text(index, scratch[c]);
      } else if (Status bound = sql::bind_value(insert, index, value, scratch[c]); !bound) {
        return std::move(bound.error())
            .with_detail(fmt::format("in the column {} of row {}", columns[c].name, r + 1));
      }
    }
    TRY(insert.run());
  }
  return {};
}

}  // namespace

std::vector<std::string> Rows::column_names() const {
  if (!relation.is_open()) return relation.column_names();
  std::set<std::string_view> seen;
  for (const doc::Document& row : rows) {
    for (const auto [name, value] : row.root().members()) seen.insert(name);
  }
  return {seen.begin(), seen.end()};
}

Relation Rows::describe(const WantedColumns& wanted) const {
  Relation table{.extent = relation.is_open() ? Relation::Extent::Seen : relation.extent};
  for (std::string& name : column_names()) {
    if (relation.is_open() && (name == kTimeColumn || !wanted.has(name))) continue;
    const Relation::Column* known = relation.find(name);
    ValueType type = known != nullptr ? known->type : ValueType::Unknown;
    if (type == ValueType::Unknown && !rows.empty()) type = type_seen(*this, name);
    if (name == kTimeColumn && !published.empty()) type = ValueType::Instant;
    table.columns.push_back({std::move(name), type});
  }
  if (table.find(kTimeColumn) == nullptr && published.size() == rows.size() &&
      wanted.has(kTimeColumn))
    table.columns.push_back({std::string{kTimeColumn}, ValueType::Instant});
  return table;
}

Status write_table(sql::Database& database, const Relation& table, const Rows& rows) {
  // A column without a type converts no value. SQLite has no table without a column.
  std::vector<std::string> columns(std::max<std::size_t>(table.columns.size(), 1));
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = column_at(i);
  const std::string name = sql::quote_name(table.name);
  TRY(database.execute_own(
      fmt::format("DROP TABLE IF EXISTS {0}; CREATE TABLE {0} ({1})", name, join(columns, ", "))));
  const sql::Database::Unlimited unlimited{database};
  const std::vector<std::string> slots(columns.size(), "?");
  sql::Statement insert =
      TRY(database.prepare_own(fmt::format("INSERT INTO {} VALUES ({})", name, join(slots, ", "))));
  return insert_rows(insert, table, rows);
}

}  // namespace flowsim::stream
