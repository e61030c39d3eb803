#include "engines/stream/functions/table.hpp"

#include <utility>

#include "base/text.hpp"

namespace flowsim::stream {
namespace function_table {
namespace {

using enum ValueType;
using Fold = Aggregate::Kind;
using Spells = Parameter::Spells;
using Parameters = std::vector<Parameter>;

constexpr Parameter kAny{"x", Takes::Any};
constexpr Parameter kNumber{"x", Takes::Number};
constexpr Parameter kText{"text", Takes::Text};
constexpr Parameter kOption{"option", Takes::Option};
constexpr Parameter kTime{"t", Takes::Time};
constexpr Parameter kSqliteTime{"t", Takes::SqliteTime};
constexpr Parameter kCondition{"c", Takes::Condition};
constexpr Parameter kJson{"json", Takes::Json};
constexpr Parameter kArray{"array", Takes::Json};
constexpr Parameter kKey{"key", Takes::Option};
constexpr Parameter kResult{"x", Takes::Result};
constexpr Parameter kOrder{"x", Takes::Order};
constexpr Parameter kExtreme{"x", Takes::Extreme};
constexpr Parameter kInterval{"size", Takes::Interval};
constexpr Parameter kZone{"zone", Takes::Option, Parameter::Count::Optional, Spells::Zone};
constexpr Parameter kGridZone{"zone", Takes::Constant, Parameter::Count::Optional, Spells::Zone};
constexpr Parameter kSize{"k", Takes::Constant, Parameter::Count::One, Spells::Size};

Parameter named(std::string_view name, Parameter parameter) {
  parameter.name = name;
  return parameter;
}

Parameter spelling(Spells spells, Parameter parameter) {
  parameter.spells = spells;
  return parameter;
}

Parameter maybe(Parameter parameter) {
  parameter.count = Parameter::Count::Optional;
  return parameter;
}

Parameter many(Parameter parameter) {
  parameter.count = Parameter::Count::Many;
  return parameter;
}

/// Writes the table. Each of these adds a row for every name in `names`, which spaces divide.
class Rows {
 public:
  /// Scalar functions of our own.
  Rows& ours(std::string_view names, const Parameters& parameters, ValueType gives,
             std::string_view meaning = {}) {
    latest_ = rows_.size();
    for (const std::string_view name : split(names, ' '))
      rows_.push_back({name, parameters, gives, meaning});
    return *this;
  }
  Rows& sqlites(std::string_view names, const Parameters& parameters, ValueType gives,
                std::string_view meaning = {}) {
    return ours(names, parameters, gives, meaning).set(&Function::by, Function::By::Sqlite);
  }

  // These amend the rows that were added last.
  Rows& rewritten(std::string_view sql) {
    return set(&Function::by, Function::By::Rewriting).set(&Function::sql, sql);
  }
  Rows& reads(Function::Reads what) { return set(&Function::reads, what); }
  Rows& over_rows() { return set(&Function::kind, Function::Kind::OverRows); }
  Rows& folds(std::optional<Fold> in_window = std::nullopt) {
    return set(&Function::kind, Function::Kind::Aggregate).set(&Function::in_window, in_window);
  }

  std::vector<Function> finish() { return std::move(rows_); }

 private:
  template <typename Field>
  Rows& set(Field Function::*field, Field value) {
    for (Function& row : std::span{rows_}.subspan(latest_)) row.*field = value;
    return *this;
  }

  std::vector<Function> rows_;
  std::size_t latest_ = 0;
};

void add_conversions_and_choices(Rows& rows) {
  rows.ours("to_string", {kAny}, String, "`x` as text. An instant is written as a bound is")
      .rewritten("CAST($1 AS TEXT)");
  rows.ours("to_int", {kAny}, Integer,
            "A number or its text, cut toward zero. Other text is an error");
  rows.ours("to_float", {kAny}, Float, "A number or its text. Other text is an error");
  rows.ours("if", {kCondition, named("a", kResult), named("b", kResult)}, Unknown,
            "`a` if `c` is true, and otherwise `b`. NULL is not true")
      .rewritten("CASE WHEN $1 THEN $2 ELSE $3 END");
  // Its translation grows with its arguments.
  rows.ours("multi_if",
            {named("c1", kCondition), named("a1", kResult), many(named("c2", kCondition)),
             many(named("a2", kResult)), named("otherwise", kResult)},
            Unknown, "The value after the first true condition, or else the last")
      .rewritten({});
  rows.ours("rand", {}, Integer, "32 random bits, which follow `--seed`")
      .reads(Function::Reads::Chance);
  rows.ours("rand_normal", {named("mean", kNumber), named("deviation", kNumber)}, Float,
            "A normal deviate, which follows `--seed`")
      .reads(Function::Reads::Chance);
}

void add_json(Rows& rows) {
  rows.ours("json_extract_string", {kJson, kKey}, String,
            "A top-level property as text, or `''`. An object or an array gives its JSON");
  rows.ours("json_extract_int", {kJson, kKey}, Integer, "A top-level property, or 0");
  rows.ours("json_extract_float", {kJson, kKey}, Float, "A top-level property, or 0.0");
  rows.ours("json_extract_bool", {kJson, kKey}, Boolean, "A top-level property, or false");
  rows.ours("json_extract_array", {kJson, maybe(kKey)}, Array,
            "The JSON text of each item of an array, or `[]`");
  rows.ours("json_extract_keys", {kJson}, Array, "The names of an object's properties, or `[]`");
  rows.ours("index_of", {kArray, kAny}, Integer, "The position of `x`, from 1, or 0");
  // Behind `array[i]` and `column:a.b`.
  rows.ours("array_item", {kArray, named("i", kNumber)}, Unknown);
  rows.ours("json_path_text", {kJson, kKey, many(kKey)}, String);
}

void add_times(Rows& rows) {
  const Parameter unit = named("unit", kOption);
  const Parameter slide = named("slide", kInterval);
  rows.ours("now", {}, Instant,
            "The simulated clock: as the row is read, or as a SELECT over tables runs")
      .reads(Function::Reads::Clock);
  rows.ours("earliest_ts", {}, Instant, "The start of 1970")
      .rewritten("'1970-01-01T00:00:00.000Z'");
  rows.ours("to_datetime", {kTime}, Instant, "`t`, written as a bound is");
  rows.ours("to_date", {kTime, kZone}, Date, "The day that holds `t`");
  rows.ours("to_start_of_second to_start_of_minute to_start_of_hour to_start_of_day",
            {kTime, kZone}, Instant, "`t`, rounded down");
  rows.ours("to_start_of_week", {kTime, kZone}, Date, "The Sunday on or before `t`");
  rows.ours("to_start_of_month to_start_of_quarter to_start_of_year", {kTime, kZone}, Date,
            "The first day of that period");
  rows.ours("date_trunc", {spelling(Spells::CalendarUnit, unit), kTime, kZone}, Instant,
            "`t`, rounded down to a `'second'`, `'minute'`, `'hour'` or `'day'`. A `'week'`, which "
            "starts on Monday, a `'month'`, a `'quarter'` and a `'year'` give a date");
  rows.ours("date_diff", {spelling(Spells::Unit, unit), named("a", kTime), named("b", kTime)},
            Integer, "The boundaries of that unit crossed from `a` to `b`, in UTC");
  rows.ours("format_datetime", {kTime, spelling(Spells::Format, named("format", kOption)), kZone},
            String,
            "`format`, with `%Y %y %m %d %H %S` filled in, `%M` or `%i` for the minute, `%j` for "
            "the day of the year and `%w` for the weekday, Sunday being 0. `%F` is `%Y-%m-%d`, "
            "`%D` is `%m/%d/%y`, `%T` is `%H:%M:%S`, `%R` is `%H:%M`, and `%%` is `%`");
  rows.ours("tumble_start tumble_end", {kTime, kInterval, kGridZone}, Instant,
            "A bound of the tumbling window that holds `t`");
  rows.ours("hop_start hop_end", {kTime, slide, kInterval, kGridZone}, Instant,
            "A bound of the earliest hopping window that holds `t`");
  // Behind `t + 5m`, `t - 5m` and comparisons of instants.
  rows.ours("add_interval subtract_interval", {kTime, kInterval, kZone}, Instant);
  // Around a written time, where it is read as something else.
  rows.ours("time_as_number time_as_text time_as_bound", {kAny}, Unknown);
  rows.ours("unix_micros", {kTime, kZone}, Integer);
}

void add_aggregates(Rows& rows) {
  const Parameter by = named("by", kOrder);
  const Parameter context = many(named("context", kAny));
  rows.sqlites("count", {maybe(kOrder)}, Integer,
               "The rows, or those where `x` is not NULL. `count(DISTINCT x)` is exact")
      .folds(Fold::Count);
  rows.ours("count_if", {kCondition}, Integer, "The rows where `c` is true").folds(Fold::CountIf);
  rows.sqlites("sum", {kNumber}, Unknown, "The total").folds(Fold::Sum);
  rows.sqlites("avg", {kNumber}, Float, "The mean").folds(Fold::Avg);
  rows.sqlites("min", {kExtreme}, Unknown, "The least value").folds(Fold::Min);
  rows.sqlites("max", {kExtreme}, Unknown, "The greatest value").folds(Fold::Max);
  rows.ours("quantile", {kNumber, maybe(spelling(Spells::Share, named("p", kSize)))}, Float,
            "The exact quantile, interpolated; the median by default. Also `quantile(p)(x)`")
      .folds(Fold::Quantile);
  rows.ours("stddev stddev_samp", {kNumber}, Float, "The sample deviation, NULL for one value")
      .folds(Fold::StddevSample);
  rows.ours("stddev_pop", {kNumber}, Float, "The population's deviation")
      .folds(Fold::StddevPopulation);
  rows.ours("earliest", {kResult}, Unknown, "The first value to arrive, whatever its time")
      .folds(Fold::Earliest);
  rows.ours("latest", {kResult}, Unknown,
            "The last value to arrive. For the last by time, write `arg_max(x, t)`")
      .folds(Fold::Latest);
  rows.ours("arg_min", {kResult, by}, Unknown,
            "`x` of the row with the least `by`. The first to arrive wins a tie")
      .folds(Fold::ArgMin);
  rows.ours("arg_max", {kResult, by}, Unknown, "The same, with the greatest `by`")
      .folds(Fold::ArgMax);
  rows.ours("min_k", {kOrder, kSize, context}, Array,
            "The `k` least values, least first, with repeats. Given `context` columns, each item "
            "is `[x, context, …]`")
      .folds(Fold::MinK);
  rows.ours("max_k", {kOrder, kSize, context}, Array, "The same of the greatest, greatest first")
      .folds(Fold::MaxK);
  rows.ours("top_k", {kOrder, kSize, maybe(spelling(Spells::Flag, named("counts", kSize)))}, Array,
            "The `k` most frequent values, exactly, with ties in order of value. If `counts` is "
            "`true`, each item is `[x, count]`")
      .folds(Fold::TopK);
  rows.ours("group_array", {kAny, maybe(named("n", kSize))}, Array,
            "The values in order of arrival, or the first `n`")
      .folds(Fold::GroupArray);
  rows.ours("group_uniq_array", {kOrder}, Array, "The distinct values, sorted")
      .folds(Fold::UniqueArray);
}

/// SQLite's other functions are here for their types, and so that a name can be known to be wrong.
void add_sqlites_scalars(Rows& rows) {
  rows.sqlites("abs ceil ceiling floor trunc", {kNumber}, Unknown);
  rows.sqlites("sign", {kNumber}, Integer);
  rows.sqlites(
      "acos acosh asin asinh atan atanh cos cosh degrees exp ln log10 log2 radians sin "
      "sinh sqrt tan tanh",
      {kNumber}, Float);
  rows.sqlites("atan2 mod pow power", {kNumber, kNumber}, Float);
  rows.sqlites("log round", {kNumber, maybe(kNumber)}, Float);
  rows.sqlites("pi", {}, Float);
  rows.sqlites("random", {}, Integer).reads(Function::Reads::Chance);
  rows.sqlites("randomblob", {kNumber}, Unknown).reads(Function::Reads::Chance);
  rows.sqlites("zeroblob", {kNumber}, Unknown);

  rows.sqlites("coalesce ifnull", {kResult, many(kResult)}, Unknown);
  rows.sqlites("min max", {kExtreme, kExtreme, many(kExtreme)}, Unknown);
  rows.sqlites("nullif", {kExtreme, kOrder}, Unknown);
  rows.sqlites("iif", {kCondition, kResult, maybe(kResult), many(kAny)}, Unknown);
  rows.sqlites("likely unlikely likelihood", {kResult, maybe(kNumber)}, Unknown);

  rows.sqlites("lower upper hex soundex unistr unistr_quote", {kText}, Text);
  rows.sqlites("trim ltrim rtrim", {kText, maybe(kText)}, Text);
  rows.sqlites("substr substring", {kText, kNumber, maybe(kNumber)}, Text);
  rows.sqlites("replace", {kText, kText, kText}, Text);
  rows.sqlites("concat concat_ws", {kText, many(kText)}, Text);
  rows.sqlites("format printf", {maybe(kOption), many(kAny)}, Text);
  rows.sqlites("char", {many(kNumber)}, Text);
  rows.sqlites("quote typeof", {kAny}, Text);
  rows.sqlites("length octet_length unicode", {kText}, Integer);
  rows.sqlites("instr glob like", {kText, kText, maybe(kOption)}, Integer);
  rows.sqlites("unhex", {kText, maybe(kOption)}, Unknown);

  rows.sqlites("date time datetime", {maybe(kSqliteTime), many(kOption)}, Text);
  rows.sqlites("julianday", {maybe(kSqliteTime), many(kOption)}, Float);
  rows.sqlites("unixepoch", {maybe(kSqliteTime), many(kOption)}, Unknown);
  rows.sqlites("strftime", {kOption, maybe(kSqliteTime), many(kOption)}, Text);
  rows.sqlites("timediff", {kSqliteTime, kSqliteTime}, Text);

  rows.sqlites("json_array", {many(kAny)}, Array);
  rows.sqlites("json_object json_quote jsonb_array jsonb_object", {many(kAny)}, Unknown);
  rows.sqlites(
      "json json_extract json_insert json_patch json_pretty json_remove json_replace "
      "json_set jsonb jsonb_extract jsonb_insert jsonb_patch jsonb_remove jsonb_replace "
      "jsonb_set",
      {kJson, many(kAny)}, Unknown);
  rows.sqlites("json_array_length json_error_position json_valid", {kJson, maybe(kAny)}, Integer);
  rows.sqlites("json_type", {kJson, maybe(kOption)}, Text);

  rows.sqlites(
      "changes last_insert_rowid load_extension sqlite_compileoption_get "
      "sqlite_compileoption_used sqlite_source_id sqlite_version subtype total_changes",
      {many(kAny)}, Unknown);
}

void add_sqlites_aggregates(Rows& rows) {
  rows.sqlites("total", {kNumber}, Float).folds();
  rows.sqlites("group_concat string_agg", {kText, maybe(kText)}, Text).folds();
  rows.sqlites("json_group_array", {kAny}, Array).folds();
  rows.sqlites("json_group_object jsonb_group_array jsonb_group_object", {kAny, maybe(kAny)},
               Unknown)
      .folds();
  rows.sqlites("row_number rank dense_rank", {}, Integer).over_rows();
  rows.sqlites("percent_rank cume_dist", {}, Float).over_rows();
  rows.sqlites("ntile", {kNumber}, Integer).over_rows();
  rows.sqlites("first_value last_value", {kResult}, Unknown).over_rows();
  rows.sqlites("nth_value", {kResult, kNumber}, Unknown).over_rows();
  rows.sqlites("lag lead", {kResult, maybe(kNumber), maybe(kResult)}, Unknown).over_rows();
}

std::vector<Function> make() {
  Rows rows;
  add_conversions_and_choices(rows);
  add_json(rows);
  add_times(rows);
  add_aggregates(rows);
  add_sqlites_scalars(rows);
  add_sqlites_aggregates(rows);
  return rows.finish();
}

}  // namespace
}  // namespace function_table

std::span<const Function> all_functions() {
  static const std::vector<Function> kFunctions = function_table::make();
  return kFunctions;
}

}  // namespace flowsim::stream
