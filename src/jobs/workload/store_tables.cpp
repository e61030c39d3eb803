#include "jobs/workload/store_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::workload {
namespace {

/// Added to every published row, to say which workload and window it came from.
constexpr std::array<std::string_view, 3> kRunMarkColumns{"_workload", "_window_start",
                                                          "_window_end"};
/// Bounds have three or six fraction digits, and sort as instants only without their `Z`.
constexpr std::string_view kSortableEnd = "rtrim(_window_end, 'Z')";

std::string shown_name(std::string_view name) {
  return fmt::format("`{}`", printable_line(abbreviate(name)));
}

std::string quoted_list(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + sql::quote_name(name);
  return list;
}

std::vector<std::string> stored_columns(const Publication& publication) {
  std::vector<std::string> columns = publication.columns;
  columns.insert(columns.end(), kRunMarkColumns.begin(), kRunMarkColumns.end());
  return columns;
}

Status check_result_columns(const Publication& publication) {
  const auto refuse = [&](std::string_view column, std::string_view why) {
    return error("bad-column-name", publication.where,
                 fmt::format("cannot publish the column {}: {}", shown_name(column), why))
        .with_hint("give it another name with AS");
  };
  std::map<std::string, std::string_view> seen;
  for (const std::string& column : publication.columns) {
    const std::string folded = to_lower(column);
    if (column.find('\0') != std::string::npos) return refuse(column, "its name holds a NUL");
    if (std::find(kRunMarkColumns.begin(), kRunMarkColumns.end(), folded) != kRunMarkColumns.end())
      return refuse(column, "the store adds a column of that name");
    const auto [earlier, is_new] = seen.emplace(folded, column);
    if (!is_new) return refuse(column, "SQLite cannot tell it from " + shown_name(earlier->second));
  }
  return {};
}

/// The merge key, as the result spells its columns.
Result<std::vector<std::string>> resolve_merge_key(const Publication& publication) {
  const auto refuse = [&](std::string message) {
    return error("bad-merge-key", publication.where, std::move(message))
        .with_hint("choose `key` from the task's columns: " +
                   printable_line(join(publication.columns, ", ")));
  };
  if (publication.key.empty()) return refuse("a merge needs a key");
  std::vector<std::string> key;
  for (const std::string& name : publication.key) {
    const auto found =
        std::find_if(publication.columns.begin(), publication.columns.end(),
                     [&](const std::string& column) { return equal_ignoring_case(column, name); });
    if (found == publication.columns.end())
      return refuse(
          fmt::format("the merge key {} is not a column of the result", shown_name(name)));
    key.push_back(*found);
  }
  return key;
}

/// Columns have no type, so that SQLite converts no value.
Status create_or_widen_table(const StoreFile& file, const Publication& publication) {
  const std::string table = sql::quote_name(publication.table);
  const std::vector<std::string> columns = stored_columns(publication);
  std::set<std::string> present;
  StoreQuery listing = TRY(file.prepare(fmt::format("PRAGMA table_info({})", table)));
  while (TRY(listing.step())) present.insert(to_lower(listing.text(1)));
  if (present.empty())
    return file.execute(fmt::format("CREATE TABLE {} ({})", table, quoted_list(columns)));
  for (const std::string& column : columns) {
    if (present.contains(to_lower(column))) continue;
    TRY(file.execute(fmt::format("ALTER TABLE {} ADD COLUMN {}", table, sql::quote_name(column))));
  }
  return {};
}

/// The index is named by what it covers, so that each table and key has its own.
Status ensure_store_index(const StoreFile& file, const std::string& table, std::string_view terms) {
  const std::string target = fmt::format("{} ({})", sql::quote_name(table), terms);
  return file.execute(fmt::format("CREATE INDEX IF NOT EXISTS {} ON {}",
                                  sql::quote_name("_flowsim_index " + target), target));
}

/// Replaced windows never overlap each other, so only the next one to end can overlap this.
Status refuse_overlap(const StoreFile& file, const RunRecord& run, const Publication& publication) {
  if (!run.window) return {};
  StoreQuery next = TRY(file.prepare(fmt::format(
      "SELECT _window_start, _window_end FROM {0} WHERE _workload = ?1 AND {1} > rtrim(?2, 'Z') "
      "AND NOT (_window_start IS ?2 AND _window_end IS ?3) ORDER BY {1} LIMIT 1",
      sql::quote_name(publication.table), kSortableEnd)));
  next.bind_workload_and_window(run);
  if (!TRY(next.step())) return {};
  const std::optional<Window> other = TRY(next.window(0));
  if (!other || other->start >= run.window->end) return {};
  return error("overlapping-window", publication.where,
               fmt::format("the window {} to {} partly overlaps one that is published in {}",
                           format_instant(run.window->start), format_instant(run.window->end),
                           shown_name(publication.table)))
      .with_detail(fmt::format("that window is {} to {}", format_instant(other->start),
                               format_instant(other->end)))
      .with_hint("run exactly that window, or delete its rows from the table first");
}

Status clear_window(const StoreFile& file, const RunRecord& run, const Publication& publication) {
  TRY(ensure_store_index(file, publication.table, fmt::format("_workload, {}", kSortableEnd)));
  TRY(refuse_overlap(file, run, publication));
  StoreQuery clear = TRY(file.prepare(fmt::format(
      "DELETE FROM {} WHERE _workload = ?1 AND _window_start IS ?2 AND {} IS rtrim(?3, 'Z')",
      sql::quote_name(publication.table), kSortableEnd)));
  clear.bind_workload_and_window(run);
  return clear.run();
}

/// Makes the table ready for the rows: creates it, adds new columns, and clears the window.
Status prepare_table(const StoreFile& file, const RunRecord& run, const Publication& publication) {
  TRY(check_table_name(publication.table, publication.where));
  TRY(check_result_columns(publication));
  TRY(create_or_widen_table(file, publication));
  if (publication.mode != PublishMode::ReplaceWindow) return {};
  return clear_window(file, run, publication);
}

/// A statement that runs for each row, with some of the row's columns as its last parameters.
struct RowWriter {
  StoreQuery query;
  std::vector<std::string> columns;
  int first_parameter = 1;

  Status write(doc::Value row) {
    int index = first_parameter;
    for (const std::string& column : columns) TRY(query.bind_value(index++, row.find(column)));
    return query.run();
  }
};

/// For a merge: deletes the stored rows that have the key of a new one.
Result<RowWriter> key_eraser(const StoreFile& file, const Publication& publication) {
  std::vector<std::string> key = TRY(resolve_merge_key(publication));
  TRY(ensure_store_index(file, publication.table, quoted_list(key)));
  std::string erase = fmt::format("DELETE FROM {} WHERE 1", sql::quote_name(publication.table));
  for (const std::string& column : key)
    erase += fmt::format(" AND {} IS ?", sql::quote_name(column));
  StoreQuery query = TRY(file.prepare(erase));
  return RowWriter{std::move(query), std::move(key)};
}

/// Parameters 1 to 3 are the workload and its window, bound once. A row's columns follow them.
Result<RowWriter> row_inserter(const StoreFile& file, const RunRecord& run,
                               const Publication& publication) {
  std::string values;
  for (std::size_t index = 0; index < publication.columns.size(); ++index)
    values += fmt::format("?{}, ", index + kRunMarkColumns.size() + 1);
  StoreQuery query = TRY(file.prepare(
      fmt::format("INSERT INTO {} ({}) VALUES ({}?1, ?2, ?3)", sql::quote_name(publication.table),
                  quoted_list(stored_columns(publication)), values)));
  query.bind_workload_and_window(run);
  return RowWriter{std::move(query), publication.columns, kRunMarkColumns.size() + 1};
}

Status write_rows(const StoreFile& file, const RunRecord& run, const Publication& publication) {
  std::vector<RowWriter> writers;
  if (publication.mode == PublishMode::Merge) writers.push_back(TRY(key_eraser(file, publication)));
  writers.push_back(TRY(row_inserter(file, run, publication)));
  for (const doc::Document& row : publication.rows) {
    for (RowWriter& writer : writers) TRY(writer.write(row.root()));
  }
  return {};
}

}  // namespace

Status check_table_name(const std::string& name, const Location& where) {
  const auto refuse = [&](std::string_view why) {
    return error("bad-table-name", where,
                 fmt::format("cannot publish to the table {}: {}", shown_name(name), why))
        .with_hint("choose another name");
  };
  if (name.empty()) return refuse("its name is empty");
  if (name.find('\0') != std::string::npos) return refuse("its name holds a NUL");
  for (const std::string_view prefix : {"_flowsim", "sqlite_"}) {
    if (to_lower(name).starts_with(prefix))
      return refuse(fmt::format("names that start with `{}` are reserved", prefix));
  }
  return {};
}

Status write_publications(const StoreFile& file, const RunRecord& run,
                          const std::vector<Publication>& publications) {
  // Every window is cleared before any row is written, as tasks may share a table.
  for (const Publication& publication : publications)
    TRY(prepare_table(file, run, publication).at(publication.where));
  for (const Publication& publication : publications)
    TRY(write_rows(file, run, publication).at(publication.where));
  return {};
}

}  // namespace flowsim::workload
