#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/result.hpp"
#include "data/sql/tokenizer.hpp"
#include "engines/stream/window/grid.hpp"

/// Stream SQL as it was written. docs/stream-sql.md has the grammar.
namespace flowsim::stream {

/// A run of tokens, with its parts as children.
struct Node {
  enum class Kind {
    // Expressions. `name` is the column, function, parameter, type or collation, or a literal's
    // content.
    Column,
    Number,
    String,
    /// NULL, TRUE, CURRENT_DATE and their like, in capitals, or a blob.
    Keyword,
    Parameter,
    Interval,
    Timestamp,
    Array,
    Subscript,
    /// Its arguments, then any OrderBy, Where (its FILTER) and Over.
    Call,
    Cast,
    /// For these two, `name` is the operator, in the one spelling that bound.hpp lists.
    Operation,
    Comparison,
    Case,
    /// A CASE that has a value before its first WHEN.
    CaseOf,
    Collate,
    Parenthesis,
    /// Also one row of a VALUES.
    Row,
    /// A Select in parentheses, as a value or as a source.
    Subquery,
    Exists,
    /// Any PartitionBy, OrderBy and Frame, added to the window that `name` names, if it does.
    Over,
    Frame,
    // A query.
    Select,
    With,
    /// The Columns that it lists, a Keyword if it says MATERIALIZED or NOT, and its Select.
    CommonTable,
    /// `name` is the UNION or other operator before it. A VALUES has only Rows.
    Core,
    ResultColumn,
    Star,
    /// Its Joins. One in parentheses is itself a source.
    From,
    /// A source, then its On or the Columns of its USING. `name` is LEFT, RIGHT, FULL, CROSS or
    /// empty.
    Join,
    On,
    Table,
    TableFunction,
    /// What it reads, as a source, and then its other arguments.
    WindowSource,
    Where,
    PartitionBy,
    GroupBy,
    Having,
    /// An Over for each window that it defines, named by `alias`.
    Windows,
    OrderBy,
    OrderTerm,
    LimitBy,
    /// The limit, then any offset.
    Limit,
    Emit,
    Settings,
    Setting,
    // The other statements.
    CreateStream,
    CreateRandomStream,
    ColumnDefinition,
    /// A materialized one.
    CreateView,
    CreatePlainView,
    /// The Columns that it lists, and then its Rows.
    Insert,
  };

  Kind kind;
  /// The tokens from `first` up to `last`.
  std::size_t first = 0;
  std::size_t last = 0;
  std::string name;
  /// The table that is written before a column or a star.
  std::string qualifier;
  /// Of a result column, a source or a named window. Empty if it has none.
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
  /// Of a join.
  bool is_natural = false;
  /// Of a stream that is written `table(name)`.
  bool is_table = false;
  std::vector<Node> children;

  bool is(Kind wanted) const { return kind == wanted; }
  bool holds(const Node& inner) const { return first <= inner.first && inner.last <= last; }
  /// The first child of that kind, or null.
  const Node* find(Kind wanted) const;
  std::vector<const Node*> find_all(Kind wanted) const;
  /// Through parentheses.
  const Node& bare() const;
  /// Of a call, an array or a subscript.
  std::span<const Node> arguments() const;
};

/// The window that is the first source of a SELECT that is not compound, or null.
const Node* window_of(const Node& select);
/// Whether it has a window, or else an EMIT, which asks for running totals.
bool aggregates_as_it_streams(const Node& select);

/// Visits `node` and what is inside it, parents first, except beneath a node for which `visit`
/// returns false.
void walk(const Node& node, FunctionRef<bool(const Node&)> visit);

/// Parsed statements, and the text that they point into.
struct Script {
  MappedText source;
  std::vector<sql::Token> tokens;
  std::vector<Node> statements;
  /// Those of the statements that are a CREATE VIEW.
  std::vector<const Node*> plain_views;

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
