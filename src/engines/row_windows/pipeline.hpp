#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "engines/row_windows/entry.hpp"

/// Row windows add columns to a finished result: each row's lag, rank, running sum and so on, taken
/// over its neighbours in some order. `query --windows` and a workload's tasks use them, and
/// docs/row-windows.md describes them. They have nothing to do with time windows or the scheduler.
///
/// A `Pipeline` is the way in. It holds a `WindowEntry` (entry.hpp) for each column to add. To
/// apply them it views the rows by column, as a `Sheet`, which sorts them into each entry's
/// partitions and order. An operator (operators.hpp) then walks each partition and fills in the new
/// `Column`.
namespace flowsim::row_windows {

/// Row windows, then a sort. Immutable once read, and it does not borrow the YAML.
class Pipeline {
 public:
  /// Either field may be absent. `windows` is one entry or a list. Reports every fault through the
  /// fields; a pipeline that had one may be checked, but not applied.
  static Pipeline read(const yaml::Field& windows, const yaml::Field& sort);
  /// A file of its own: one entry, a list, or a mapping of `windows` and `sort`.
  static Pipeline read_file(const yaml::Field& root);

  bool empty() const { return entries_.empty() && sort_.empty(); }

  /// Reports unknown columns, and labels that collide with a column.
  void check(const std::vector<std::string>& columns, Diagnostics& diagnostics) const;
  /// The part of `check` that holds when there may be more columns than these.
  void check_labels(const std::vector<std::string>& columns, Diagnostics& diagnostics) const;

  /// Adds a column for each entry, then sorts. Each row is an object, and a column that it lacks
  /// is null. Fails on what `check` reports, among other things, and then changes nothing. The
  /// columns in `times` order as instants, however they are spelt.
  Status apply(std::vector<std::string>& columns, std::vector<doc::Document>& rows,
               std::set<std::string> times = {}) const;

 private:
  std::vector<WindowEntry> entries_;
  std::vector<OrderKey> sort_;
};

}  // namespace flowsim::row_windows
