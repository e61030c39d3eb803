#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engines/engine.hpp"
#include "engines/stream/bind/formulas.hpp"
#include "engines/stream/streaming/definition.hpp"
#include "engines/stream/window/windower.hpp"

namespace flowsim::stream {

/// A SELECT that runs as its one stream flows: over windows, or else row by row.
struct StreamingSelect {
  /// What the formulas over a row take as an input.
  struct Input {
    enum class Source { Column, Time, WindowStart, WindowEnd };

    Source source;
    std::string column;
  };
  struct Order {
    bool descending = false;
    bool nulls_last = false;
  };

  std::vector<std::string> columns;
  Location where;
  std::vector<Input> inputs;
  std::vector<engine::UndeclaredField> undeclared;
  /// The column that holds a row's time, when the row has it. Otherwise the clock is its time.
  std::string time_column{kTimeColumn};

  /// Over a row: the WHERE, if there is one, then the PARTITION BY, then any time expression.
  Formulas admission;
  bool has_filter = false;
  std::size_t partition_size = 0;
  bool has_time_expression = false;
  /// Over a row that is admitted. With a window, the group's key and then each aggregate's
  /// argument, which `count()` lacks; without one, the columns.
  Formulas measures;
  std::size_t key_size = 0;
  /// A row-by-row `SELECT *`.
  bool keeps_all_columns = false;

  std::optional<WindowSpec> window;
  Location window_where;
  /// Over a window's start, its end, a group's key, and its aggregates: the columns, the ORDER BY,
  /// the keys of LIMIT BY, then the HAVING, if there is one.
  Formulas results;
  std::vector<Order> order;
  std::size_t limit_by_size = 0;
  std::uint64_t limit_by_count = 0;
  bool has_having = false;
  /// On all the rows that it ever gives.
  std::optional<std::uint64_t> limit;
};

/// What is known of the stream that a SELECT reads.
struct SourceFacts {
  std::string name;
  /// Nothing if any property may be a column.
  std::optional<std::vector<std::string>> columns;
  Duration watermark_interval{0};
  Duration read_delay{0};
  /// The time columns that were declared with a zone.
  std::map<std::string, std::string> zones;

  static SourceFacts of(const Definition& definition);
  /// Of what `select` gives when it reads this.
  SourceFacts after(const StreamingSelect& select) const;
};

/// The window that is a SELECT's only source, or null.
const Node* window_of(const Node& select);
/// What a SELECT that can stream reads: a name, or a subquery. Null if it has to wait for the end.
const Node* streaming_source_of(const Node& select);

Result<StreamingSelect> compile_select(const Script& script, const Node& select,
                                       const SourceFacts& source);

}  // namespace flowsim::stream
