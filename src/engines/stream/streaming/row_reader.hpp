#pragma once

#include <span>
#include <vector>

#include "engines/stream/streaming/select.hpp"

namespace flowsim::stream {

/// Works out what a streaming SELECT needs of each document.
class RowReader {
 public:
  struct Row {
    Instant time;
    bool time_is_clock = false;
    std::span<const doc::Value> partition;
    bool is_admitted = true;
    /// Of a row that is admitted.
    std::span<const doc::Value> measures;
  };

  /// Borrows both.
  static Result<RowReader> prepare(const StreamingSelect& select, sql::Database& database);

  /// Fills in a new `row`, which is valid until the next call, and while `document` is.
  Status read(doc::Value document, Instant published, Row& row);

 private:
  RowReader(const StreamingSelect& select, Evaluator admission, Evaluator measures);

  Status read_default_time(doc::Value document, Instant published, Row& row);
  Result<Instant> read_time(doc::Value value) const;
  void set_times(StreamingSelect::Input::Source source, Instant time);

  const StreamingSelect* select_;
  Evaluator admission_;
  Evaluator measures_;
  bool reads_time_ = false;
  bool reads_bounds_ = false;
  /// One of each for every input.
  std::vector<doc::Value> inputs_;
  std::vector<std::size_t> hints_;
  std::vector<doc::Builder> texts_;
};

}  // namespace flowsim::stream
