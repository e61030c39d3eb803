#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/result.hpp"
#include "data/sql/tokenizer.hpp"
#include "engines/stream/window/grid.hpp"

/// Stream SQL as it was written. docs/stream-sql.md has the grammar.
namespace flowsim::stream {

/// A run of tokens, with the parts of it that mean something to us as children, in order. What
/// lies between the children is SQLite's business, and is passed on as it is.
struct Node {
  enum class Kind {
    // Expressions. `name` is the column, function, parameter or type, or a literal's content.
    Column,
    Number,
    String,
    Keyword,
    Parameter,
    Interval,
    Timestamp,
    Array,
    Subscript,
    Call,
    Cast,
    Divide,
    Comparison,
    Collate,
    Parenthesis,
    Operation,
    /// A use of an alias, whose child is the definition. Only `expand_aliases` makes these.
    Alias,
    /// A call's FILTER, OVER or ORDER BY.
    CallSuffix,
    // A query.
    Select,
    With,
    CommonTable,
    Core,
    ResultColumn,
    Star,
    From,
    Table,
    WindowSource,
    Where,
    PartitionBy,
    GroupBy,
    Having,
    OrderBy,
    OrderTerm,
    LimitBy,
    Limit,
    Emit,
    Settings,
    Setting,
    /// Any other part of SQLite's SELECT, which only an unwindowed query may have.
    Other,
    // The other statements.
    CreateStream,
    CreateRandomStream,
    ColumnDefinition,
    CreateView,
  };

  Kind kind;
  /// The tokens from `first` up to `last`.
  std::size_t first = 0;
  std::size_t last = 0;
  std::string name;
  /// The table that is written before a column.
  std::string qualifier;
  /// Of a result column or of a source. Empty if it has none.
  std::string alias;
  /// Of a column's definition.
  std::string type_name;
  /// The stream that a view appends to.
  std::string target;
  /// Of a call or a core.
  bool is_distinct = false;
  /// Of an order's term.
  bool is_descending = false;
  bool nulls_last = false;
  /// Of a common table.
  bool lists_columns = false;
  /// Of a call's suffix.
  bool is_order = false;
  /// Of a column.
  bool holds_times = false;
  std::vector<Node> children;

  bool is(Kind wanted) const { return kind == wanted; }
  bool holds(const Node& inner) const { return first <= inner.first && inner.last <= last; }
  /// The first child of that kind, or null.
  const Node* find(Kind wanted) const;
  std::vector<const Node*> find_all(Kind wanted) const;
  /// Through parentheses and aliases.
  const Node& bare() const;
};

/// Visits `node` and what is inside it, parents first, except beneath a node for which `visit`
/// returns false.
void walk(const Node& node, FunctionRef<bool(const Node&)> visit);

/// Parsed statements, and the text that they point into.
struct Script {
  MappedText source;
  std::vector<sql::Token> tokens;
  std::vector<Node> statements;

  Location locate(std::size_t token) const;
  Location locate(const Node& node) const { return locate(node.first); }
  /// As it was written.
  std::string text_of(const Node& node) const;
  /// An error at a node.
  Diagnostic fault(std::string code, const Node& node, std::string message) const {
    return error(std::move(code), locate(node), std::move(message));
  }
};

Result<std::shared_ptr<const Script>> parse_script(MappedText source);

/// `5m`, `1M`: a whole number and a suffix.
std::optional<Interval> parse_interval(std::string_view text);
/// `second`, `HOURS`.
std::optional<Interval::Unit> parse_unit_name(std::string_view name);

}  // namespace flowsim::stream
