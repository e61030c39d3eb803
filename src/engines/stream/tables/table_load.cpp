#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "data/doc/stamp.hpp"
#include "data/sql/convert.hpp"
#include "engines/stream/streaming/definition.hpp"
#include "engines/stream/tables/table_types.hpp"
#include "engines/stream/tables/tables.hpp"

namespace flowsim::stream {
namespace {

/// The columns that queries can reach.
struct Wanted {
  /// In lower case, as SQLite matches them.
  std::set<std::string> names;
  bool all = false;

  explicit Wanted(const std::vector<const TableSelect*>& readers) {
    for (const TableSelect* reader : readers) {
      const Node& select = *reader->select;
      for (std::size_t i = select.first; i < select.last; ++i) {
        const sql::Token& token = reader->script->tokens[i];
        if (token.is_name()) names.insert(to_lower(token.unquoted()));
        all = all || token.is("NATURAL");
      }
      walk(select, [&](const Node& node) { return all = all || node.is(Node::Kind::Star), true; });
    }
  }

  /// `*` leaves out what Flow and Proton add to a row.
  bool has(std::string_view name) const {
    return (all && name != "_meta" && name != kTimeColumn) || names.contains(to_lower(name));
  }
};

Result<std::vector<std::string>> columns_to_load(const std::string& table, const Rows& rows,
                                                 const Wanted& wanted) {
  std::vector<std::string> columns = rows.columns.value_or(std::vector<std::string>{});
  if (!rows.columns) {
    std::set<std::string_view> seen;
    for (const doc::Document& row : rows.rows) {
      for (const auto [name, value] : row.root().members()) seen.insert(name);
    }
    for (const std::string_view name : seen) {
      if (name != kTimeColumn && wanted.has(name)) columns.emplace_back(name);
    }
  }
  const bool lacks_time = std::count(columns.begin(), columns.end(), kTimeColumn) == 0;
  if (lacks_time && rows.published.size() == rows.rows.size() && wanted.has(kTimeColumn))
    columns.emplace_back(kTimeColumn);

  std::map<std::string, std::string> by_folded_name;
  for (const std::string& column : columns) {
    const auto [other, is_new] = by_folded_name.emplace(to_lower(column), column);
    if (is_new) continue;
    return error("bad-column", {},
                 fmt::format("{} has both `{}` and `{}`, which SQLite cannot tell apart", table,
                             other->second, column))
        .with_hint("name the columns that you want with CREATE STREAM");
  }
  return columns;
}

std::string_view declared_type(const Rows& rows, const std::string& column) {
  bool all_booleans = true;
  bool all_strings = true;
  std::size_t hint = 0;
  for (const doc::Document& row : rows.rows) {
    const doc::Value value = row.root().find(column, hint);
    if (!value || value.is_null()) continue;
    all_booleans = all_booleans && value.is(doc::Kind::Boolean);
    all_strings = all_strings && value.is_string();
    if (!all_booleans && !all_strings) return kAnyType;
  }
  return all_strings ? kStringType : kBooleanType;
}

Status insert_rows(sql::Statement& insert, const Rows& rows,
                   const std::vector<std::string>& columns) {
  std::vector<std::string> scratch(columns.size());
  std::vector<std::size_t> hints(columns.size());
  for (std::size_t r = 0; r < rows.rows.size(); ++r) {
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const doc::Value value = rows.rows[r].root().find(columns[c], hints[c]);
      const int index = static_cast<int>(c + 1);
      std::optional<Instant> time;
      if (columns[c] == kTimeColumn && r < rows.published.size())
        time = value ? doc::to_instant(value) : rows.published[r];
      if (time) {
        insert.bind_text(index, scratch[c] = format_bound(*time));
      } else if (Status bound = sql::bind_value(insert, index, value, scratch[c]); !bound) {
        return std::move(bound.error())
            .with_detail(fmt::format("in the column {} of row {}", columns[c], r + 1));
      }
    }
    TRY(insert.run());
  }
  return {};
}

}  // namespace

Status Tables::load(const std::string& name, const Rows& rows,
                    const std::vector<const TableSelect*>& readers) {
  const auto columns = TRY(columns_to_load(name, rows, Wanted{readers}));
  std::vector<std::string> definitions;
  definitions.reserve(columns.size());
  for (const std::string& column : columns) {
    definitions.push_back(fmt::format("{} {}", quote_column(column), declared_type(rows, column)));
  }
  // SQLite has no table without a column.
  if (columns.empty()) definitions.push_back(fmt::format("no_column {}", kFillerType));
  const std::string table = quote_column(name);
  TRY(database_->execute_own(fmt::format("DROP TABLE IF EXISTS {0}; CREATE TABLE {0} ({1})", table,
                                         join(definitions, ", "))));
  open_tables_.erase(name);
  if (!rows.columns) open_tables_[name] = !rows.rows.empty();

  const sql::Database::Unlimited unlimited{*database_};
  const std::vector<std::string> slots(definitions.size(), "?");
  sql::Statement insert = TRY(
      database_->prepare_own(fmt::format("INSERT INTO {} VALUES ({})", table, join(slots, ", "))));
  Status inserted = insert_rows(insert, rows, columns);
  if (!inserted && !readers.empty() && inserted.error().code == "integer-too-large")
    inserted.error().where = readers.front()->script->locate(*readers.front()->select);
  return inserted;
}

}  // namespace flowsim::stream
