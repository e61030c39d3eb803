#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "engines/row_windows/entry.hpp"
#include "engines/row_windows/ranking.hpp"

namespace flowsim::row_windows {

/// Rows in the order in which an entry reads them.
struct Scan {
  std::vector<RowIndex> rows;
  /// Where each partition ends in `rows`.
  std::vector<RowIndex> ends;
};

/// Rows seen as columns. Each column is extracted, ranked and converted at most once, and each
/// order is sorted once. What it returns lives as long as it does.
class Sheet {
 public:
  /// Borrows `rows`. The columns in `times` are ranked as instants.
  Sheet(const std::vector<doc::Document>& rows, std::set<std::string> times)
      : rows_{rows}, times_{std::move(times)} {}

  std::size_t size() const { return rows_.size(); }

  /// One that was added, or else that property of each row.
  Result<const Column*> column(const std::string& name);
  Result<const Column*> add(const std::string& name, Column column);
  Result<const Ranking*> ranking(const std::string& name);
  /// The entry's field, with NaN for null. Anything else that is not a number is an error.
  Result<const std::vector<double>*> numbers(const WindowEntry& entry);
  /// The rows grouped by `partition`, and in `order` within each group. Ties keep their order.
  Result<const Scan*> scan(const std::vector<ColumnName>& partition,
                           const std::vector<OrderKey>& order);

 private:
  /// What tells one scan from another.
  struct ScanKeys {
    /// Each column to sort by, and whether it descends. Those of the partition come first.
    std::vector<std::pair<std::string, bool>> columns;
    std::size_t partition_size = 0;

    bool operator<(const ScanKeys& other) const {
      return std::tie(columns, partition_size) < std::tie(other.columns, other.partition_size);
    }
  };

  const std::vector<doc::Document>& rows_;
  std::set<std::string> times_;
  std::map<std::string, Column> columns_;
  std::map<std::string, Ranking> rankings_;
  std::map<std::string, std::vector<double>> numbers_;
  std::map<ScanKeys, Scan> scans_;
  MemoryAccount memory_;
};

/// Whether two rows are equal in every one of `keys`.
inline bool are_tied(const std::vector<const Ranking*>& keys, RowIndex a, RowIndex b) {
  return std::all_of(keys.begin(), keys.end(),
                     [&](const Ranking* key) { return key->ranks[a] == key->ranks[b]; });
}

}  // namespace flowsim::row_windows
