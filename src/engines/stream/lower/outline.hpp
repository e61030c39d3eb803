#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engines/stream/lower/lower.hpp"
#include "engines/stream/lower/measure.hpp"
#include "engines/stream/lower/placement.hpp"
#include "engines/stream/lower/row_translator.hpp"

namespace flowsim::stream::lower {

/// A windowed SELECT, as fragments of SQL that Flow can run. They are of two kinds.
///
/// - One *over a row* reads the source document's parameters, and `row_time`.
/// - One *over a finished window* reads `start`, `stop`, their texts `window_start` and
///   `window_end`, and the column of each key and of each measure.
struct Outline {
  struct GroupKey {
    std::string column;
    /// Over a row.
    Scalar value;
    /// Set for a plain column that Flow can shuffle on.
    std::optional<doc::Pointer> pointer;
    /// Its values have watermarks of their own. Those that LIMIT BY ranks against each other have
    /// to close together, and so share one.
    bool splits_watermark = true;
  };

  /// Of the documents that are published.
  struct Property {
    std::string name;
    /// Over a finished window.
    Scalar value;
    /// Set if it is just the measure at that place.
    std::optional<std::size_t> measure;
  };

  /// LIMIT BY. Both lists are over a finished window.
  struct Ranking {
    std::uint64_t count = 0;
    std::vector<std::string> partition;
    std::vector<std::string> order;
  };

  /// As it was written.
  std::string query;
  std::string source;

  Placement placement;
  Duration delay{0};
  /// How long after a row the closing form's timer reads it again.
  Duration wait{0};
  RowTime time;

  /// Over a row. Empty if there is no WHERE.
  std::string filter;
  std::vector<GroupKey> keys;
  std::vector<Measure> measures;

  /// The query's columns, and after them any part of the collection's key that it does not select.
  std::vector<Property> properties;
  std::vector<ResultColumn> added_columns;
  /// The names of the properties that are the collection's key.
  std::vector<std::string> collection_key;
  /// Over a finished window. Empty if there is none.
  std::string having;
  std::optional<Ranking> ranking;
  bool reads_window_end = false;

  /// The pointers that keep each watermark's rows on one shard.
  std::vector<std::string> shuffle_key() const;
  /// Items of a SELECT over `start` and `stop`, which give the texts of the bounds.
  std::vector<std::string> bound_texts() const;
  /// A `json_object` over a finished window.
  std::string document() const;
};

Result<Outline> outline_of(const Script& script, const StreamingSelect& query,
                           const collection::Collection& source, const Target& target);

}  // namespace flowsim::stream::lower
