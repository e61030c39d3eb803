#pragma once

#include <span>
#include <utility>
#include <vector>

#include "engines/stream/streaming/select.hpp"

namespace flowsim::stream {

/// Turns the groups of one window into rows: HAVING, ORDER BY, LIMIT BY and LIMIT.
class WindowOutput {
 public:
  /// Borrows both.
  static Result<WindowOutput> prepare(const StreamingSelect& select, sql::Database& database);

  Status present(std::span<const GroupResult> groups, std::optional<engine::ReadId> cause,
                 engine::Host& host);
  /// How many rows it has given, which LIMIT counts.
  std::uint64_t& rows_given() { return rows_given_; }

 private:
  WindowOutput(const StreamingSelect& select, sql::Database& database, Evaluator results)
      : select_{&select}, database_{&database}, results_{std::move(results)} {}

  Result<std::span<const doc::Value>> evaluate(const GroupResult& group, Instant now);
  bool precedes(doc::Value a, doc::Value b) const;
  Status give_sorted(std::optional<engine::ReadId> cause, engine::Host& host);
  Status give(const GroupResult& group, std::span<const doc::Value> results,
              std::optional<engine::ReadId> cause, engine::Host& host);

  const StreamingSelect* select_;
  sql::Database* database_;
  Evaluator results_;
  std::uint64_t rows_given_ = 0;

  /// The bounds last written, and their text as an array.
  std::optional<Bounds> bounds_;
  doc::Builder bounds_text_;
  std::vector<doc::Value> values_;
  /// Rows that wait to be sorted, each with an array of all its results.
  std::vector<std::pair<const GroupResult*, doc::Document>> held_;
  doc::Builder row_;
};

}  // namespace flowsim::stream
