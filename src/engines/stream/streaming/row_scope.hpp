#pragma once

#include <deque>

#include "engines/stream/bind/aliases.hpp"
#include "engines/stream/streaming/select.hpp"

namespace flowsim::stream {

/// Gives meaning to the names in one streaming SELECT's expressions over rows.
class RowScope {
 public:
  /// Borrows all of its arguments, and adds inputs to `compiled`.
  RowScope(const Script& script, const Node& core, const SourceFacts& source,
           StreamingSelect& compiled)
      : script_{script}, core_{core}, source_{source}, compiled_{compiled} {}

  /// With its aliases expanded. It lives as long as the scope.
  Result<const Node*> expand(const Node& expression, Scope scope = Scope::Rows);
  /// As `expand`, for GROUP BY and its like, where a number means that result column.
  Result<const Node*> expand_key(const Node& expression, Scope scope = Scope::Rows);

  Result<Formulas> compile(const std::vector<Formulas::Expression>& expressions);
  /// Fails if the source cannot have this column, and otherwise watches that it does.
  Status check_column(const Node& column);

 private:
  Status check_qualifier(const Node& column) const;
  Result<StreamingSelect::Input::Source> source_of(const Node& column) const;
  Result<std::optional<std::size_t>> resolve(const Node& node);

  const Script& script_;
  const Node& core_;
  const SourceFacts& source_;
  StreamingSelect& compiled_;
  std::deque<Node> expanded_;
  std::size_t expanded_nodes_ = 0;
};

/// 0 for `window_start`, 1 for `window_end`.
std::optional<std::size_t> window_bound_of(const Node& node);

/// The warning for a column that a query read in vain.
Diagnostic column_never_seen(Location where, std::string_view column, std::string_view stream);

}  // namespace flowsim::stream
