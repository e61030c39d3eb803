#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/stream/bind/binding.hpp"

namespace flowsim::stream {

/// Whether an expression stands where rows may have been grouped, and so may hold an aggregate.
enum class Stands { AmongRows, AmongGroups };

/// Binds the expressions of one SELECT of a compound.
///
/// The two dialects disagree on a name that is both a column and an alias. With a window it is
/// Proton's rule: the alias, except inside its own definition and where its aggregate could not
/// stand. Without one it is SQLite's: the column, in any case of letters, and we warn. An alias is
/// bound afresh at each use, so the tree holds none.
class ExpressionBinder {
 public:
  /// `core` is the syntax that has the aliases and the named windows. It may be null.
  ExpressionBinder(Binding& binding, Surroundings around, const Node* core)
      : binding_{binding}, script_{binding.script}, around_{around}, core_{core}, scope_{script_} {}

  Scope& scope() { return scope_; }
  /// From now on names follow Proton's rule, and the bounds are among them.
  void enter_window(const Node* window);
  /// From now on, an expression that is the same as `time` is known to be one.
  void add_time(Expression time) { times_.push_back(std::move(time)); }

  Result<Expression> bind(const Node& node, Stands stands);
  Result<Expression> bind_condition(const Node& node, Stands stands);
  /// The value of a result column.
  Result<Expression> bind_definition(const Node& column, Stands stands);
  /// The same, for a use of its alias or its position. There is a limit on all such uses together.
  Result<Expression> repeat_definition(const Node& column, Stands stands);
  /// An argument of the window itself, which sees only the columns of its source.
  Result<Expression> bind_window_argument(const Node& node);
  Result<OrderTerm> bind_order_term(const Node& term, Stands stands);

  /// The result column with this alias, or null.
  const Node* find_alias(const Node& name) const;
  /// Those for `Core::assumed_aliases`.
  const std::vector<const Node*>& assumed_aliases() const { return assumed_aliases_; }

 private:
  // Names, in names.cpp.
  Result<Expression> bind_name(const Node& name, Stands stands);
  Result<Expression> bind_name_in_window(const Node& name, Stands stands);
  Result<std::optional<Expression>> find_known(const Node& name, Stands stands);
  Result<std::optional<Expression>> find_column(const Node& name);
  Result<std::optional<Expression>> use_alias(const Node& name, Stands stands);
  Result<Expression> expand_alias(const Node& name, const Node& alias, Stands stands);
  Result<Expression> assume_column(const Node& name);
  void warn_of_hidden_alias(const Node& name) const;

  // Calls, in calls.cpp.
  Status bind_call(const Node& node, std::string_view name, Stands stands, Expression& call);
  Status bind_call_clauses(const Node& node, Stands stands, Expression& call);
  Status bind_over(const Node& definition, Stands stands, Over& over);
  Status note_window_kind(const Node& node, std::string_view kind);

  // All else, in expressions.cpp.
  Status bind_into(const Node& written, Stands stands, Expression& bound);
  Status bind_operands(const Node& node, Stands stands, Expression& bound);
  Status bind_subquery(const Node& select, Stands stands, Expression& bound);

  Binding& binding_;
  const Script& script_;
  Surroundings around_;
  const Node* core_;
  Scope scope_;
  bool is_in_window_ = false;
  /// An endless window has none.
  bool has_bounds_ = false;
  bool is_in_window_argument_ = false;
  /// Where the subquery that is being bound stands.
  Stands subquery_stands_ = Stands::AmongRows;
  /// The result columns whose definitions are being bound, outermost first.
  std::vector<const Node*> defining_;
  std::vector<Expression> times_;
  std::vector<const Node*> assumed_aliases_;
  /// `tumble` or `hop`, once the SELECT has used a window or a function of one.
  std::string window_kind_;
};

/// The type of an expression that gives one of `values`.
ValueType type_of_choice(const std::vector<const Expression*>& values);
/// What the table of functions needs to know of a call's arguments.
std::vector<Argument> arguments_of(const Script& script, const Expression& call);

}  // namespace flowsim::stream
