#pragma once

#include <map>
#include <string>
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
  /// Borrows `rows`.
  explicit Sheet(const std::vector<doc::Document>& rows) : rows_{rows} {}

  std::size_t size() const { return rows_.size(); }

  Result<const Column*> column(const std::string& name);
  Result<const Column*> add(const std::string& name, Column column);
  Result<const Ranking*> ranking(const std::string& name);
  /// The entry's field, with NaN for null. Anything else that is not a number is an error.
  Result<const std::vector<double>*> numbers(const Entry& entry);
  Result<const Scan*> scan(const std::vector<ColumnName>& partition,
                           const std::vector<OrderKey>& order);

 private:
  /// Each key's column and whether it descends, the partition's first, and how many are those.
  using ScanKeys = std::pair<std::vector<std::pair<std::string, bool>>, std::size_t>;

  const std::vector<doc::Document>& rows_;
  std::map<std::string, Column> columns_;
  std::map<std::string, Ranking> rankings_;
  std::map<std::string, std::vector<double>> numbers_;
  std::map<ScanKeys, Scan> scans_;
  MemoryAccount memory_;
};

/// Whether two rows are equal in every one of `keys`.
inline bool are_tied(const std::vector<const Ranking*>& keys, RowIndex a, RowIndex b) {
  bool same = true;
  for (const Ranking* key : keys) same = same && key->ranks[a] == key->ranks[b];
  return same;
}

}  // namespace flowsim::row_windows
