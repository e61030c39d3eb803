#include "engines/row_windows/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "engines/row_windows/operators.hpp"

namespace flowsim::row_windows {
namespace {

bool has_name(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

Diagnostic collision(const ColumnName& label, std::string_view owner) {
  return error("label-collision", label.where,
               fmt::format("the label `{}` is already {}", abbreviate(label.value), owner))
      .with_hint("give this entry a `label` of its own");
}

Diagnostic unknown_column(const ColumnName& name, const std::vector<std::string>& columns,
                          const std::vector<WindowEntry>& entries) {
  const auto adds_it = [&](const WindowEntry& entry) { return entry.label.value == name.value; };
  const std::string listed = "the columns are " + abbreviate(join(columns, ", "), 300);
  return error("unknown-column", name.where,
               fmt::format("the rows have no column `{}`", abbreviate(name.value)))
      .with_hint(std::any_of(entries.begin(), entries.end(), adds_it)
                     ? "an entry can read only the labels of the entries before it"
                     : did_you_mean(name.value, columns, listed));
}

/// Each new column, with its label.
using AddedColumns = std::vector<std::pair<std::string_view, const Column*>>;

/// The rows with the added columns, which may borrow from any of the rows.
Result<std::vector<doc::Document>> widen(const std::vector<doc::Document>& rows,
                                         const AddedColumns& added) {
  if (added.empty()) return rows;
  std::vector<doc::Document> wide;
  wide.reserve(rows.size());
  MemoryAccount memory;
  doc::Builder builder;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    builder.begin_object(rows[row].root());
    for (const auto& [label, column] : added) builder.key(label).value((*column)[row]);
    builder.end();
    TRY(memory.charge(wide.emplace_back(builder.finish()).footprint()));
  }
  return wide;
}

}  // namespace

Pipeline Pipeline::read(const yaml::Field& windows, const yaml::Field& sort) {
  Pipeline pipeline;
  const bool is_single = windows && windows.node()->is_object();
  std::set<std::string> labels;
  for (const yaml::Field& source : is_single ? std::vector{windows} : windows.or_null().list()) {
    const ColumnName& label = pipeline.entries_.emplace_back(read_entry(source)).label;
    if (!label.value.empty() && !labels.insert(label.value).second)
      source.report(collision(label, "that of an earlier entry"));
  }
  pipeline.sort_ = read_order(sort.or_null());
  return pipeline;
}

Pipeline Pipeline::read_file(const yaml::Field& root) {
  const yaml::Node& node = *root.node();
  if (!node.is_object() && !node.is_array()) {
    root.mismatch("an entry, a list of entries, or a mapping of `windows` and `sort`");
    return {};
  }
  const bool is_entry = node.find("type") != nullptr || node.find("field") != nullptr ||
                        node.find("order_by") != nullptr;
  if (node.is_array() || is_entry) {
    Diagnostics unused;
    const yaml::Field no_sort{nullptr, "", unused};
    return read(root, no_sort);
  }
  root.object({"windows", "sort"});
  return read(root.optional("windows"), root.optional("sort"));
}

void Pipeline::check_labels(const std::vector<std::string>& columns,
                            Diagnostics& diagnostics) const {
  for (const WindowEntry& entry : entries_) {
    if (!entry.label.value.empty() && has_name(columns, entry.label.value))
      diagnostics.add(collision(entry.label, "a column of the query"));
  }
}

void Pipeline::check(const std::vector<std::string>& columns, Diagnostics& diagnostics) const {
  check_labels(columns, diagnostics);
  // An entry can read the columns of the query and the labels of the entries before it.
  std::vector<std::string> known = columns;
  const auto need = [&](const ColumnName& name) {
    if (!has_name(known, name.value)) diagnostics.add(unknown_column(name, known, entries_));
  };
  for (const WindowEntry& entry : entries_) {
    if (entry.field) need(*entry.field);
    for (const ColumnName& name : entry.partition) need(name);
    for (const OrderKey& key : entry.order) need(key.column);
    if (!entry.label.value.empty()) known.push_back(entry.label.value);
  }
  for (const OrderKey& key : sort_) need(key.column);
}

Status Pipeline::apply(std::vector<std::string>& columns, std::vector<doc::Document>& rows,
                       std::set<std::string> times) const {
  if (empty()) return {};
  Diagnostics faults;
  check(columns, faults);
  if (faults.has_errors()) return faults.all().front();
  if (rows.size() >= std::numeric_limits<RowIndex>::max())
    return MemoryMeter::of_this_thread().exhausted({});

  // All that can fail comes first, so that a failure leaves the rows as they were.
  for (const WindowEntry& entry : entries_) {
    const bool copies = entry.op == Operator::Lag || entry.op == Operator::Lead;
    if (copies && times.contains(entry.field->value)) times.insert(entry.label.value);
  }
  Sheet sheet{rows, std::move(times)};
  AddedColumns added;
  for (const WindowEntry& entry : entries_) {
    Column column = TRY(compute(entry, sheet));
    added.emplace_back(entry.label.value, TRY(sheet.add(entry.label.value, std::move(column))));
  }
  const Scan* order = TRY(sheet.scan({}, sort_));
  std::vector<doc::Document> wide = TRY(widen(rows, added));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = std::move(wide[order->rows[i]]);
  for (const WindowEntry& entry : entries_) columns.push_back(entry.label.value);
  return {};
}

}  // namespace flowsim::row_windows
