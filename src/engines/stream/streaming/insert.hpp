#pragma once

#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "engines/stream/streaming/definition.hpp"
#include "engines/stream/streaming/formulas.hpp"

namespace flowsim::stream {

/// What an INSERT says.
class Insert {
 public:
  /// `stream` is the one that it names.
  static Result<Insert> compile(const Script& script, const Node& statement,
                                const Definition& stream);

  /// Computes each row, as a document for the stream to convert and to fill with its defaults.
  Status run(sql::Database& database, Instant now,
             FunctionRef<Status(doc::Value document, const Location& where)> give) const;

 private:
  struct Row {
    Formulas values;
    Location where;
  };

  std::vector<std::string> columns_;
  std::vector<Row> rows_;
};

}  // namespace flowsim::stream
