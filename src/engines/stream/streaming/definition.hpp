#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engines/engine.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "engines/stream/bind/formulas.hpp"
#include "engines/stream/streaming/settings.hpp"

namespace flowsim::stream {

constexpr std::string_view kTimeColumn = "_tp_time";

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
  Settings settings;
  bool is_random = false;
  /// The columns without a default that the script reads.
  std::vector<engine::UndeclaredField> awaited;

  static Result<std::shared_ptr<const Definition>> compile(const Script& script,
                                                           const Node& statement);
  std::vector<std::string> column_names() const;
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
