#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "engines/stream/bind/column_type.hpp"
#include "engines/stream/functions/table.hpp"
#include "engines/stream/syntax/tree.hpp"
#include "engines/stream/window/spec.hpp"

/// The bound tree: a SELECT in which each name has been resolved and each expression has a type.
/// binder.hpp makes it, and whatever runs or translates a SELECT reads it, so that all of them give
/// the SELECT one meaning. It has no aliases, parentheses, `*`, USING or positions left in it.
///
/// Each part points at the syntax that it was `written` as, so the Script must outlive the tree.
namespace flowsim::stream {

struct CallClauses;
struct Select;

constexpr std::string_view kTimeColumn = "_tp_time";

struct Expression {
  enum class Kind : std::uint8_t {
    /// `name` is its SQL: a number, a quoted string, NULL, TRUE. A TIMESTAMP is a quoted bound.
    Literal,
    /// `name` is as `parse_interval` takes it.
    Interval,
    /// `name` includes the colon.
    Parameter,
    /// The column `name` of the Source whose id is `source`. `index` is its place in that one's
    /// relation.
    Column,
    WindowStart,
    WindowEnd,
    /// Only over the groups of a Grouping: its key, or its aggregate, at `index`.
    Key,
    Aggregate,
    /// `name` is the operator, in capitals. One operand: - + ~ NOT ISNULL NOTNULL. Two: AND OR + -
    /// * / % & | << >> || -> ->>. Two or three: LIKE, NOT LIKE, GLOB, NOT GLOB.
    Operation,
    /// `name` is = <> < <= > >= IS, IS NOT, BETWEEN, NOT BETWEEN, IN or NOT IN. The first operand
    /// is compared with the rest, or by IN with the rows of `select`.
    Comparison,
    /// Conditions and values in turn, then the ELSE, which is always there.
    Case,
    /// The same after a first operand, which is compared with each WHEN.
    CaseOf,
    /// Of `function`. An array literal and a subscript are calls too.
    Call,
    /// To the type `cast_to`.
    Cast,
    /// `name` is the collation.
    Collate,
    /// Several values in parentheses.
    Row,
    Subquery,
    Exists,
    /// A written time where a number is read. It fails unless it is one.
    TimeAsNumber,
    /// A written time where text is read. Text is respelt as a bound, and a number stays.
    TimeAsText,
    /// A written time, even a number, respelt as a bound.
    TimeAsBound,
  };

  Kind kind = Kind::Literal;
  ValueType type = ValueType::Unknown;
  const Node* written = nullptr;
  std::string name;
  std::vector<Expression> operands;

  std::size_t source = 0;
  std::size_t index = 0;
  /// A Comparison or a CaseOf that compares its operands as instants, however they are spelt.
  bool compares_instants = false;
  ColumnType cast_to = ColumnType::Json;
  const Function* function = nullptr;
  /// Null unless a call has more than arguments.
  std::shared_ptr<const CallClauses> clauses;
  std::shared_ptr<const Select> select;

  bool is(Kind wanted) const { return kind == wanted; }
};

/// It goes by instants if its key `is_time`.
struct OrderTerm {
  Expression key;
  /// The result column that it names by its alias or its position, if it does.
  std::optional<std::size_t> result;
  bool is_descending = false;
  bool nulls_last = false;
};

/// What follows OVER. A named window has been written out.
struct Over {
  std::vector<Expression> partition_by;
  std::vector<OrderTerm> order_by;
  /// From ROWS, RANGE or GROUPS on, which is left to SQLite. Null if there is none.
  const Node* frame = nullptr;
};

struct CallClauses {
  bool is_distinct = false;
  std::vector<OrderTerm> order_by;
  std::optional<Expression> filter;
  std::optional<Over> over;
};

/// The columns of a stream, or of a SELECT's results.
struct Relation {
  struct Column {
    std::string name;
    ValueType type = ValueType::Unknown;
    /// Of a datetime that was declared with one.
    std::string zone;
    /// No document is known to have it. The query names it, so it is taken to be there, or NULL.
    bool is_assumed = false;
  };

  enum class Extent : std::uint8_t {
    /// There are no other columns.
    Declared,
    /// These are all that its documents had. Any other is NULL.
    Seen,
    /// Its documents are still to come, and any property of theirs is a column.
    Unknown,
  };

  /// For messages, and for an open SELECT that of the stream behind its `*`.
  std::string name;
  std::vector<Column> columns;
  Extent extent = Extent::Unknown;
  /// How far out of order its rows may be, unless a window says otherwise.
  Duration watermark_interval{0};
  /// The zone of the column that supplies `_tp_time`, if that was declared with one.
  std::string clock_zone;
  /// It is `table(stream)`, or is made from one, and so has no late rows.
  bool is_table = false;

  bool is_open() const { return extent != Extent::Declared; }
  const Column* find(std::string_view column) const;
  std::vector<std::string> column_names() const;
  /// Nothing if it is open.
  std::optional<std::vector<std::string>> declared_names() const;
  std::set<std::string> time_columns() const;
};

/// One thing in a FROM.
struct Source {
  enum class Kind : std::uint8_t {
    /// `name` is that of the relation that the Environment gave.
    Stream,
    /// A subquery, which is `select`.
    Subquery,
    /// A name from WITH. `name` is unique in the tree, and `select` is null within its own
    /// definition.
    Common,
    /// `json_each` and its like, called with `arguments`.
    Function,
    /// A join of `members` in parentheses.
    Joined,
  };
  enum class Join : std::uint8_t { Inner, Cross, Left, Right, Full };

  Kind kind = Kind::Stream;
  const Node* written = nullptr;
  /// Unique in the tree.
  std::size_t id = 0;
  std::string name;
  /// With the columns that the query assumes, after those that are known.
  Relation relation;
  /// Exactly the columns that the query reads, by their places in `relation`, in order of first
  /// use.
  std::vector<std::size_t> columns_read;
  std::shared_ptr<const Select> select;
  std::vector<Expression> arguments;
  std::vector<Source> members;

  /// How it is joined to those before it.
  Join join = Join::Inner;
  /// Its `on` is of the columns that are known to be on both sides.
  bool is_natural = false;
  std::optional<Expression> on;

  /// Whether its rows can be had as the input flows.
  bool can_stream() const;
};

/// `tumble`, `hop` or `session` around the first source of a SELECT. An aggregate that has none of
/// them, but has an EMIT, has one endless window, which was `written` as that EMIT.
struct TimeWindow {
  enum class Kind : std::uint8_t { Tumble, Hop, Session, Endless };

  Kind kind = Kind::Tumble;
  const Node* written = nullptr;
  /// Over a row. Nothing for `_tp_time`.
  std::optional<Expression> time;
  /// Of a tumble or a hop, as they were written. An empty zone is UTC.
  Interval slide;
  Interval size;
  std::string zone;
  /// The grid or the gap, and what EMIT and SETTINGS say. It has no aggregates.
  WindowSpec spec;
};

/// How a streaming SELECT folds its rows. The columns, HAVING, ORDER BY and LIMIT BY of that SELECT
/// read only these, as Key and Aggregate, and the bounds.
struct Grouping {
  /// Over a row: GROUP BY without the bounds, then PARTITION BY.
  std::vector<Expression> keys;
  /// Calls whose operands are over a row, each once, in order of first use. Saved windows rely on
  /// the order of both lists.
  std::vector<Expression> aggregates;
};

struct ResultColumn {
  /// Unique in its SELECT: `:1` or `:2` follows a name that repeats.
  std::string name;
  Expression value;
  /// Null for one that a `*` or a VALUES gives.
  const Node* written = nullptr;
};

/// One SELECT or VALUES of a compound.
struct Core {
  const Node* written = nullptr;
  /// UNION, UNION ALL, EXCEPT or INTERSECT. Empty for the first.
  std::string compounded_by;
  bool is_distinct = false;
  std::vector<ResultColumn> columns;
  /// A `*` stands for more than `columns`: the properties of documents that are still to come.
  bool has_unknown_columns = false;
  /// The rows of a VALUES after the first, which is `columns`.
  std::vector<std::vector<Expression>> more_rows;
  std::vector<Source> from;
  std::optional<TimeWindow> window;
  std::optional<Expression> where;
  std::vector<Expression> partition_by;
  /// As it was written, with any bounds.
  std::vector<Expression> group_by;
  std::optional<Expression> having;
  /// Set if it has a window.
  std::optional<Grouping> grouping;
  /// The names that were taken for aliases, though a document may yet have a column that hides one.
  std::vector<const Node*> assumed_aliases;
};

struct CommonTable {
  /// As its Sources have it.
  std::string name;
  const Node* written = nullptr;
  std::shared_ptr<const Select> select;
};

struct LimitBy {
  std::uint64_t count = 0;
  std::vector<Expression> keys;
};

struct Select {
  const Node* written = nullptr;
  /// Those that are used, each after those that it reads.
  std::vector<CommonTable> with;
  std::vector<Core> cores;
  std::vector<OrderTerm> order_by;
  std::optional<LimitBy> limit_by;
  std::optional<Expression> limit;
  std::optional<Expression> offset;
  /// The column that supplies `_tp_time` to a window, if SETTINGS names one.
  std::optional<Expression> event_time;
  Relation results;
  /// Of its own clauses, and not those of the SELECTs that it reads.
  Diagnostics warnings;

  /// Of one that is not compound, as none that streams is.
  const Core& core() const { return cores.front(); }
  /// Whether it aggregates as its input flows.
  bool is_windowed() const { return core().grouping.has_value(); }
  /// Whether it does, or else only filters and maps the rows of one source that can stream.
  bool can_stream() const;
};

/// The type of a value that may come from either.
ValueType common_type(ValueType a, ValueType b);

bool is_null_literal(const Expression& expression);
bool has_over(const Expression& expression);
/// A window that is joined to tables reads documents that have been joined already. Each has this
/// property, unless it is a row of the stream that found no match.
constexpr std::string_view kJoinedMark = "\x01joined";
/// The property of such a document that holds a column of one of the tables.
std::string joined_name(const Source& table, std::string_view column);

/// Whether it folds many rows into one, which with OVER it does not.
bool is_aggregate_call(const Expression& expression);
/// Whether they are the same computation, however each was written.
bool is_same(const Expression& a, const Expression& b);

/// Visits `expression` and what is inside it, parents first, except in subqueries and beneath one
/// for which `visit` returns false.
void walk(const Expression& expression, FunctionRef<bool(const Expression&)> visit);
/// Visits every expression of the SELECT's own clauses, and all their parts.
void for_each_expression(const Select& select, FunctionRef<void(const Expression&)> visit);
/// Visits each of its own sources, also inside parentheses.
void for_each_source(const Select& select, FunctionRef<void(const Source&)> visit);
/// Visits `select` and each SELECT that it reads, once, except beneath one for which `visit`
/// returns false.
void for_each_select(const Select& select, FunctionRef<bool(const Select&)> visit);
/// Those of `select` and of each SELECT that it reads.
std::map<std::size_t, const Source*> sources_by_id(const Select& select);

}  // namespace flowsim::stream
