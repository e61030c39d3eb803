#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "engines/stream/window/aggregate_spec.hpp"

/// The functions of stream SQL. One table says what each is called, takes and gives, and how it is
/// written for SQLite. The binder types calls from it, and docs/stream-functions.md is made of it.
/// Those that SQLite lacks are implemented beside this header, and install.hpp adds them to a
/// database.
namespace flowsim::stream {

/// What is known of an expression's values before there are any. Any of them may be NULL.
enum class ValueType {
  Unknown,
  /// 0 or 1 to SQLite, and `true` or `false` in a result.
  Boolean,
  Integer,
  Float,
  /// Text that SQLite computed. In a result, it becomes an array or an object if it spells one.
  Text,
  /// Text that stays text, whatever it spells.
  String,
  /// An instant, written as a bound is.
  Instant,
  /// An instant as a document spelt it: any text that reads as one, or a number.
  WrittenTime,
  /// `2025-08-13`.
  Date,
  /// JSON text to SQLite.
  Array,
};

constexpr bool is_time(ValueType type) {
  return type == ValueType::Instant || type == ValueType::WrittenTime;
}

/// How a function reads one argument.
enum class Takes {
  /// As it is, whatever its type.
  Any,
  /// As a number, which the text of an instant is not.
  Number,
  Text,
  /// As text that says how to work, such as a format or a zone. An instant is never meant.
  Option,
  /// As an instant in any spelling.
  Time,
  /// As SQLite's date functions do: a number is a Julian day, and `'now'` is the clock.
  SqliteTime,
  Condition,
  Json,
  /// Gives it back. A function whose `gives` is Unknown has the type of these, and of Extreme.
  Result,
  /// Compares it with others.
  Order,
  /// Compares it with others, and gives one of them back.
  Extreme,
  /// An interval as it was written, which reaches SQLite as a string such as `'5m'`.
  Interval,
  /// Once for the whole call, as it does a count. A window needs it to be a literal.
  Constant,
};

struct Parameter {
  enum class Count { One, Optional, Many };
  /// What the argument must spell. A literal is checked before any row is read.
  enum class Spells { Anything, Zone, Unit, CalendarUnit, Format, Size, Share, Flag };

  std::string_view name;
  Takes takes = Takes::Any;
  /// Many includes none. Several of them in a row repeat together.
  Count count = Count::One;
  Spells spells = Spells::Anything;
};

/// A call as SQLite's SQL: `text[0]`, the argument `arguments[0]`, `text[1]`, and so on to the last
/// of `text`. An argument may come twice or not at all. That of an aggregate is a call, which may
/// take DISTINCT after its first parenthesis, and FILTER and OVER after its last.
struct Translation {
  std::vector<std::string> text;
  std::vector<std::size_t> arguments;
  /// It calls nothing of ours, so it also runs in a lambda.
  bool is_plain_sqlite = true;
};

struct Function {
  enum class Kind {
    Scalar,
    Aggregate,
    /// Has no meaning without OVER.
    OverRows,
  };
  /// What its value depends on, beside its arguments.
  enum class Reads { Nothing, Clock, Chance };
  /// Who computes it.
  enum class By {
    /// SQLite, under this name. Flow's build lacks the math functions among these.
    Sqlite,
    /// SQLite, once the call is rewritten as `sql` says.
    Rewriting,
    /// A function that flowsim adds to SQLite.
    Flowsim,
  };

  std::string_view name;
  std::vector<Parameter> parameters;
  /// `result_type` has the one exception.
  ValueType gives = ValueType::Unknown;
  /// For the manual, in Markdown. Empty for what it does not list: the functions that are just
  /// SQLite's, and those that only stand behind an operator.
  std::string_view meaning;
  By by = By::Flowsim;
  /// With `$1` for the first argument. Empty for a call by the same name.
  std::string_view sql;
  Kind kind = Kind::Scalar;
  Reads reads = Reads::Nothing;
  /// Set for an aggregate that a window can compute.
  std::optional<Aggregate::Kind> in_window;

  bool accepts(std::size_t count) const;
  /// Of the argument at `index`, in a call that has `count` of them, which it accepts.
  const Parameter& parameter(std::size_t index, std::size_t count) const;
  Takes takes(std::size_t index, std::size_t count) const { return parameter(index, count).takes; }
  /// As in `date_trunc(unit, t [, zone])`.
  std::string signature() const;
  /// `types` has one for each argument.
  Translation translate(std::span<const ValueType> types) const;
};

/// In the order of the manual.
std::span<const Function> all_functions();

/// The function of that name, in lower case, that takes so many arguments: `max(a)` is an aggregate
/// and `max(a, b)` is not. A failure has no location. It proposes the nearest name, or gives the
/// signature.
Result<const Function*> find_function(std::string_view name, std::size_t arguments);

/// What the binder knows of one argument of a call.
struct Argument {
  ValueType type = ValueType::Unknown;
  /// Its text if it is a literal: a string's content, a number, `true`, `false` or an interval.
  std::optional<std::string> literal;
  Location where;
};

/// Finds what can be told wrong of a call without running it, such as a zone that does not exist.
Status check_constants(const Function& function, std::span<const Argument> arguments);

/// `function.gives`, but for a `date_trunc` whose unit makes it give a date.
ValueType result_type(const Function& function, std::span<const Argument> arguments);

/// What a window computes for a call of an aggregate that has passed `check_constants`. Each row
/// gives it those arguments that are not Constant, in order, and then the FILTER's condition if it
/// `is_filtered`. Fails, without a location, if a window cannot compute it.
Result<Aggregate> window_aggregate(const Function& function, std::span<const Argument> arguments,
                                   bool is_distinct, bool is_filtered);

}  // namespace flowsim::stream
