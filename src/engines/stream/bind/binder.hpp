#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "engines/stream/bind/bound.hpp"

namespace flowsim::stream {

/// What a SELECT can name, outside itself.
struct Environment {
  /// The columns of the stream that a FROM names. `Relation{name}` says that any may come.
  std::function<Result<Relation>(const Node& name)> stream;
  /// Windowed SELECTs that have already run. Each is bound as all of that relation, read as a
  /// stream.
  std::map<const Node*, Relation> finished;
  /// Of a TIMESTAMP that has no offset. Empty for UTC.
  std::string time_zone;
  /// A workload is not written for Proton, and its `log` is to base 10 wherever it came from.
  bool warns_of_log = true;
};

/// Resolves every name and gives every expression a type. It refuses what would read an instant as
/// a number, and warns where Proton would give a name another meaning.
Result<std::shared_ptr<const Select>> bind_select(const Script& script, const Node& select,
                                                  const Environment& environment,
                                                  Diagnostics& warnings);

/// Binds again a SELECT that goes row by row, now that more is known of its `source`.
Result<std::shared_ptr<const Select>> bind_over(const Script& script, const Select& select,
                                                Relation source);

/// An expression that stands outside any SELECT, over the columns of `row`.
Result<Expression> bind_expression(const Script& script, const Node& expression, Relation row);

/// The warning for a column that a query read in vain.
Diagnostic column_never_seen(Location where, std::string_view column, std::string_view stream);
/// The error for a subquery or a parameter in a SELECT that streams.
Diagnostic no_subqueries(const Script& script, const Node& where);

}  // namespace flowsim::stream
