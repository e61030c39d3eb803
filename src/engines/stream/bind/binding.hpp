#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engines/stream/bind/binder.hpp"
#include "engines/stream/bind/scope.hpp"

/// What the parts of the binder share. SELECTs, FROMs and expressions all nest in one another:
///
///   binder.cpp       a SELECT and its clauses
///   from.cpp         the sources and joins of a FROM, and WITH
///   keys.hpp         the terms of GROUP BY and ORDER BY, which may name result columns
///   expressions.hpp  expressions, and which column or alias a name means
///
/// They keep the columns on offer in a Scope, and leave times to instants.hpp.
namespace flowsim::stream {

class ExpressionBinder;
class CommonTables;

/// The binding of one statement.
struct Binding {
  const Script& script;
  const Environment& environment;
  /// Those of the SELECT that is being bound. Null outside any.
  Diagnostics* warnings = nullptr;
  /// How many sources and common tables there are so far. The count names the next.
  std::size_t sources = 0;
  /// How many SELECTs, expressions and definitions of aliases are being bound, one inside another.
  std::size_t selects_open = 0;
  std::size_t expressions_open = 0;
  std::size_t aliases_open = 0;
  /// How many expressions have been bound again because an alias was used.
  std::size_t expressions_repeated = 0;

  /// Warns that Proton would give something else.
  void differs(const Node& where, std::string message, std::string hint) const;
};

/// What a SELECT can see of those around it. Either may be null.
struct Surroundings {
  ExpressionBinder* names = nullptr;
  CommonTables* common_tables = nullptr;
};

/// The definitions of one WITH, or the plain views of a script. Each is bound when it is first
/// read.
class CommonTables {
 public:
  /// Adds each definition that is read to `owner`.
  CommonTables(Binding& binding, std::vector<const Node*> definitions, Surroundings outer,
               Select& owner)
      : binding_{binding}, definitions_{std::move(definitions)}, outer_{outer}, owner_{owner} {}

  /// Makes `source` the common table that `name` means, here or further out. False if there is
  /// none.
  Result<bool> read(const Node& name, Source& source);

 private:
  struct Entry {
    std::string name;
    /// Null while it is being bound.
    std::shared_ptr<const Select> select;
    /// Known once its first SELECT is bound, after which it may read itself.
    std::optional<Relation> relation;
  };

  Status bind(const Node& definition, Entry& entry);

  Binding& binding_;
  std::vector<const Node*> definitions_;
  Surroundings outer_;
  Select& owner_;
  std::map<const Node*, Entry> entries_;
};

/// `after_first` gets the results of a compound's first SELECT, before the others are bound.
Result<std::shared_ptr<const Select>> bind_query(
    Binding& binding, const Node& select, Surroundings around,
    FunctionRef<Status(const Relation&)> after_first = [](const Relation&) { return Status{}; });

/// Fills `core.from`, and adds its sources to the scope of `names`.
Status bind_from(Binding& binding, const Node& from, Surroundings around, ExpressionBinder& names,
                 Core& core);

}  // namespace flowsim::stream
