#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engines/stream/bind/bound.hpp"

namespace flowsim::stream {

/// The columns that the FROM of one SELECT offers to its expressions.
///
/// A stream's columns need not be declared, so a name that matches nothing may still be a property
/// of its documents. Looking a name up and assuming it are therefore two steps, between which the
/// binder tries aliases and enclosing SELECTs. Reading a column notes it in its Source.
class Scope {
 public:
  explicit Scope(const Script& script) : script_{script} {}

  /// `source` must stay where it is. A column may be qualified by any of `names`, of which the
  /// first counts most.
  void add(Source& source, std::vector<std::string> names);
  std::size_t size() const { return entries_.size(); }

  /// A column that is known to be there. Fails if two sources have it.
  Result<std::optional<Expression>> find(const Node& name, bool ignores_case);
  /// The same among the columns of the first source alone, where it may also be assumed.
  Result<std::optional<Expression>> find_in_first(const Node& name, bool may_assume);
  /// Takes it for a column of the first source whose columns are not declared, if there is one.
  /// Any source has `_tp_time`.
  std::optional<Expression> assume(const Node& name);
  /// The error for a name that neither of those gave.
  Diagnostic unknown(const Node& name) const;

  /// Whether a source that `name` may belong to has that extent.
  bool may_be_in(const Node& name, Relation::Extent extent) const;
  bool has_source_of(const Node& name) const;

  /// Where the two sides of a join start among the sources. The right one runs to the last.
  struct Sides {
    std::size_t left;
    std::size_t right;
  };
  /// Joins the two sides by the column `name` of each. It
  /// gives the two columns, as `written`, and from then on the bare name and `*` see only one.
  Result<std::pair<Expression, Expression>> merge(const Node& name, const Node& written,
                                                  Sides sides, Source::Join join);
  /// The names that a NATURAL JOIN goes by.
  std::vector<std::string> shared_names(Sides sides) const;

  struct Expansion {
    std::vector<ResultColumn> columns;
    /// The source that may have more, or null.
    const Relation* open = nullptr;
  };
  /// What `*` or `table.*` stands for.
  Result<Expansion> expand(const Node& star);

  /// What an expression reads, if it is just a column of these sources.
  const Relation::Column* column_of(const Expression& expression) const;

 private:
  struct Entry {
    Source* source;
    std::vector<std::string> names;
  };
  /// A source's id, and a place in its relation.
  using Place = std::pair<std::size_t, std::size_t>;
  struct Merged {
    Expression value;
    /// The columns that it stands for.
    std::set<Place> places;
  };
  /// Some of the entries.
  using Range = std::pair<std::size_t, std::size_t>;

  std::vector<Source*> candidates(const Node& name, Range range) const;
  Result<std::optional<Expression>> find_in(const Node& name, bool ignores_case, Range range);
  std::optional<Expression> assume_in(const Node& name, Range range);
  const Merged* merged_at(Place place) const;

  const Script& script_;
  std::vector<Entry> entries_;
  std::vector<Merged> merged_;
};

}  // namespace flowsim::stream
