#include "engines/row_windows/sheet.hpp"

#include <fmt/core.h>

#include <limits>
#include <numeric>
#include <optional>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::row_windows {
namespace {

Diagnostic not_a_number(const WindowEntry& entry, std::size_t row, doc::Value value) {
  return error("not-a-number", entry.field->where,
               fmt::format("{} needs numbers, but `{}` is {}, {}, in row {} of the result",
                           entry.type, abbreviate(entry.field->value), doc::to_brief_json(value),
                           doc::describe(value.kind()), row + 1))
      .with_hint("CAST the column in the query, or leave such rows out with WHERE");
}

/// Each time as a number. Nothing if the column also has values that are not instants.
std::optional<Column> as_micros(const Column& times) {
  Column micros = Column::of_numbers(times.size());
  for (std::size_t row = 0; row < times.size(); ++row) {
    if (times[row].is_null()) continue;
    const auto time = doc::to_instant(times[row]);
    if (!time) return std::nullopt;
    micros.set_integer(row, unix_micros(*time));
  }
  return micros;
}

}  // namespace

Result<const Column*> Sheet::column(const std::string& name) {
  if (const auto known = columns_.find(name); known != columns_.end()) return &known->second;
  Column extracted = Column::of_values(size());
  std::size_t hint = 0;
  for (std::size_t row = 0; row < size(); ++row)
    extracted.set_value(row, rows_[row].root().find(name, hint));
  return add(name, std::move(extracted));
}

Result<const Column*> Sheet::add(const std::string& name, Column column) {
  ASSERT(column.size() == size());
  TRY(memory_.charge(size() * sizeof(Column::Packed)));
  return &columns_.emplace(name, std::move(column)).first->second;
}

Result<const Ranking*> Sheet::ranking(const std::string& name) {
  if (const auto known = rankings_.find(name); known != rankings_.end()) return &known->second;
  const Column* values = TRY(column(name));
  constexpr std::size_t kSortingBytesPerRow = 32;
  MemoryAccount sorting;
  TRY(sorting.charge(size() * kSortingBytesPerRow));
  TRY(memory_.charge(size() * sizeof(RowIndex)));
  const std::optional<Column> micros = times_.contains(name) ? as_micros(*values) : std::nullopt;
  return &rankings_.emplace(name, Ranking::of(micros ? *micros : *values)).first->second;
}

Result<const std::vector<double>*> Sheet::numbers(const WindowEntry& entry) {
  ASSERT(entry.field);
  const std::string& name = entry.field->value;
  if (const auto known = numbers_.find(name); known != numbers_.end()) return &known->second;
  const Column& values = *TRY(column(name));
  TRY(memory_.charge(size() * sizeof(double)));
  std::vector<double> converted(size(), std::numeric_limits<double>::quiet_NaN());
  for (std::size_t row = 0; row < size(); ++row) {
    const doc::Value value = values[row];
    if (value.is_null()) continue;
    if (!value.is_number()) return not_a_number(entry, row, value);
    converted[row] = value.to_double();
  }
  return &numbers_.emplace(name, std::move(converted)).first->second;
}

Result<const Scan*> Sheet::scan(const std::vector<ColumnName>& partition,
                                const std::vector<OrderKey>& order) {
  ScanKeys keys{{}, partition.size()};
  for (const ColumnName& name : partition) keys.columns.emplace_back(name.value, false);
  for (const OrderKey& key : order) keys.columns.emplace_back(key.column.value, key.descending);
  if (const auto known = scans_.find(keys); known != scans_.end()) return &known->second;

  TRY(memory_.charge(size() * 2 * sizeof(RowIndex)));
  Scan sorted{std::vector<RowIndex>(size()), {}};
  std::iota(sorted.rows.begin(), sorted.rows.end(), RowIndex{0});
  // Each sort is stable, so the key that sorts last counts most.
  for (auto key = keys.columns.rbegin(); key != keys.columns.rend(); ++key)
    TRY(ranking(key->first))->sort(sorted.rows, key->second);

  // A partition ends wherever two neighbours differ in one of its columns.
  std::vector<const Ranking*> parts;
  parts.reserve(partition.size());
  for (const ColumnName& name : partition) parts.push_back(TRY(ranking(name.value)));
  for (RowIndex end = 1; end <= size(); ++end) {
    if (end == size() || !are_tied(parts, sorted.rows[end - 1], sorted.rows[end]))
      sorted.ends.push_back(end);
  }
  return &scans_.emplace(std::move(keys), std::move(sorted)).first->second;
}

}  // namespace flowsim::row_windows
