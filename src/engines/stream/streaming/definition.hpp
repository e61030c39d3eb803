#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engines/engine.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "engines/stream/streaming/formulas.hpp"

namespace flowsim::stream {

/// What CREATE STREAM or CREATE RANDOM STREAM says.
struct Definition {
  struct Column {
    std::string name;
    ColumnType type;
    std::string type_name;
    Location where;
    /// Over the columns before it.
    std::optional<Formulas> default_value;
    /// Of a datetime that names one.
    std::string zone;
  };

  std::string name;
  std::vector<Column> columns;
  /// The column that supplies `_tp_time`. Empty if there is none.
  std::string event_time_column;
  Duration watermark_interval{0};
  /// Of a random stream.
  double rows_per_second = 0;
  bool is_random = false;
  /// The columns without a default that the script reads.
  std::vector<engine::UndeclaredField> awaited;

  static Result<std::shared_ptr<Definition>> compile(const Script& script, const Node& statement);
  Relation relation() const;
  /// Adds to `awaited` the columns that a bound SELECT names.
  void await_columns_of(const Select& select);
};

/// Makes rows fit a definition: only its columns, each of its type, with defaults filled in.
class RowCaster {
 public:
  /// Borrows both.
  static Result<RowCaster> prepare(const Definition& definition, sql::Database& database);

  /// Valid until the next call.
  Result<doc::Value> conform(doc::Value document);

 private:
  explicit RowCaster(const Definition& definition) : definition_{&definition} {}

  const Definition* definition_;
  std::vector<std::optional<Evaluator>> defaults_;
  std::vector<doc::Builder> cells_;
  std::vector<doc::Value> values_;
  doc::Builder row_;
};

/// The program of a stream itself. It passes on what any of its transforms reads, made to fit
/// `definition` if there is one, and a random stream makes rows of its own as the clock moves.
std::shared_ptr<const engine::Program> stream_program(std::shared_ptr<const Definition> definition);

}  // namespace flowsim::stream
