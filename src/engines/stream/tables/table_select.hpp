#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "engines/stream/bind/binder.hpp"

namespace flowsim::stream {

/// A SELECT that runs once, over its streams as tables, with all of SQLite's power.
///
/// It is bound before there is any input, which finds most faults and tells which streams and
/// columns it may read. What a name means can depend on the properties that the documents turn out
/// to have, so Tables binds it over those before it runs.
struct TableSelect {
  std::shared_ptr<const Script> script;
  std::shared_ptr<const Select> bound;
  /// What it was bound over, by the names that it writes. Each relation is named as its table is.
  std::map<std::string, Relation> streams;
  std::string time_zone;
  bool warns_of_log = true;

  /// The SELECT of a view may stream though it has no window.
  static Result<TableSelect> bind(std::shared_ptr<const Script> script, const Node& select,
                                  Environment environment, Diagnostics& warnings,
                                  bool is_view = false);
  /// Over the relations in `tables`, or as before where that lacks one.
  Result<std::shared_ptr<const Select>> bind_over(const std::map<std::string, Relation>& tables,
                                                  Diagnostics& warnings) const;

  /// The windowed SELECTs that it reads. Each streams, and its results become a table.
  std::map<std::string, std::shared_ptr<const Select>> windows() const;
  /// The streams that it reads itself, in the order in which it names them.
  std::vector<const Source*> stream_sources() const;
  /// The `_tp_time` that it windows by, or compares with a workload's bounds. Null if there is
  /// none.
  const Node* windowed_clock() const;
};

/// The properties that some SELECTs may read, of whichever stream.
class WantedColumns {
 public:
  explicit WantedColumns(const std::vector<const TableSelect*>& readers);

  bool has(std::string_view property) const;

 private:
  /// In lower case, since a name finds a column in any case.
  std::set<std::string> names_;
  bool wants_all_ = false;
};

}  // namespace flowsim::stream
