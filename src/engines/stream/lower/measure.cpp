#include "engines/stream/lower/measure.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"
#include "engines/stream/lower/layout.hpp"

namespace flowsim::stream::lower {
namespace {

using Fold = Aggregate::Kind;
using Figure = Measure::RunningFigure;

Figure counter(const std::string& column, std::string share) {
  return {column, std::move(share), fmt::format("{0} + excluded.{0}", column)};
}

/// `merged` is NULL if either side is, where an aggregate would skip that side.
Figure skipping_null(const std::string& column, const Scalar& share, std::string merged) {
  if (share.may_be_null()) merged = fmt::format("coalesce({0}, {1}, excluded.{1})", merged, column);
  return {column, unwrapped(share.sql), std::move(merged)};
}

// `+` goes on in floats where integers overflow, as the query does. SQLite's `sum` would fail.
Figure running_sum(const std::string& column, const Scalar& share) {
  return skipping_null(column, share, fmt::format("{0} + excluded.{0}", column));
}

Figure count_of_values(const std::string& column, const Scalar& value) {
  return counter(column, value.may_be_null() ? value.sql + " IS NOT NULL" : "1");
}

std::vector<Figure> extreme(const Measure& measure) {
  const bool is_least = measure.aggregate.kind == Fold::Min;
  const auto keep = [&](const std::string& column, const Scalar& share) {
    return skipping_null(column, share,
                         fmt::format("{0}({1}, excluded.{1})", is_least ? "min" : "max", column));
  };
  const Scalar& value = measure.argument;
  if (!measure.aggregate.compares_instants) return {keep(measure.column, value)};
  // It is chosen by its microseconds, and given as it was written.
  const std::string micros = measure.column + std::string{Names::kMicros};
  return {{measure.column, unwrapped(value.sql),
           fmt::format("iif({0} IS NULL OR excluded.{1} {2} {1}, excluded.{0}, {0})",
                       measure.column, micros, is_least ? "<" : ">")},
          keep(micros, {value.micros, value.types})};
}

constexpr std::string_view kDistinctCount = R"(
(SELECT count(DISTINCT value) FROM ${table}
 ${where}) AS ${column})";

constexpr std::string_view kDistinctValues = R"(
(SELECT json_group_array(${item})
 FROM (SELECT ${kept} FROM ${table}
       ${where}
       GROUP BY value ORDER BY value)) AS ${column})";

constexpr std::string_view kQuantile = R"(
-- The value at a place in sorted order, counted from 0, or between the two around it.
(WITH
   sorted AS (
     SELECT value,
            sum(times) OVER (ORDER BY value) - 1 AS last_place,
            ${fraction} * (sum(times) OVER () - 1.0) AS place
     FROM ${table}
     ${where}
   ),
   around AS (
     SELECT min(value) FILTER (WHERE last_place >= CAST(place AS INTEGER)) AS low,
            min(value) FILTER (WHERE last_place >= place) AS high,
            min(place - CAST(place AS INTEGER)) AS beyond
     FROM sorted
   )
 SELECT low + beyond * (1.0 * high - low) FROM around) AS ${column})";

constexpr std::string_view kDeviation = R"(
-- The standard deviation. Values are taken from their least, so that large ones lose no
-- digits. Flow's SQLite has no sqrt, so a guess is improved for as long as it falls.
(WITH RECURSIVE
   shifted AS (
     SELECT times, 1.0 * value - min(value) OVER () AS x
     FROM ${table}
     ${where}
   ),
   centred AS (
     SELECT times, x - sum(times * x) OVER () / sum(times) OVER () AS x FROM shifted
   ),
   root (square, guess) AS (
     SELECT square, iif(square = 0, 0.0, max(square, 1.0))
     FROM (SELECT sum(times * x * x) / ${divisor} AS square FROM centred)
     UNION ALL
     SELECT square, (guess + square / guess) / 2 FROM root
     WHERE (guess + square / guess) / 2 < guess
   )
 SELECT min(guess) FROM root) AS ${column})";

std::string_view pattern_over_values(Fold kind) {
  if (kind == Fold::CountDistinct) return kDistinctCount;
  if (kind == Fold::UniqueArray) return kDistinctValues;
  return kind == Fold::Quantile ? kQuantile : kDeviation;
}

}  // namespace

bool Measure::is_translated(Fold kind) { return kind <= Fold::UniqueArray; }

bool Measure::needs_number() const {
  const Fold kind = aggregate.kind;
  return kind == Fold::CountIf || kind == Fold::Sum || kind == Fold::Avg ||
         kind == Fold::Quantile || kind == Fold::StddevSample || kind == Fold::StddevPopulation;
}

bool Measure::needs_values() const { return running_figures().empty(); }

std::string_view Measure::reduction() const {
  switch (aggregate.kind) {
    case Fold::CountRows:
    case Fold::Count:
    case Fold::CountIf:
    case Fold::Sum: return "{strategy: sum}";
    case Fold::Min: return "{strategy: minimize}";
    case Fold::Max: return "{strategy: maximize}";
    case Fold::UniqueArray: return R"({strategy: merge, key: [""]})";
    default: return "";
  }
}

std::vector<Figure> Measure::running_figures() const {
  switch (aggregate.kind) {
    case Fold::CountRows: return {counter(column, "1")};
    case Fold::Count: return {count_of_values(column, argument)};
    case Fold::CountIf: return {counter(column, argument.sql + " IS TRUE")};
    case Fold::Sum: return {running_sum(column, argument)};
    case Fold::Avg:
      return {running_sum(column + std::string{Names::kSum}, argument),
              count_of_values(column + std::string{Names::kCount}, argument)};
    case Fold::Min:
    case Fold::Max: return extreme(*this);
    default: return {};
  }
}

std::vector<std::string> Measure::read_out(std::string_view in_window) const {
  if (aggregate.kind == Fold::Avg) {
    return {
        fmt::format("CAST({0}{1} AS REAL) / {0}{2} AS {0}", column, Names::kSum, Names::kCount)};
  }
  std::vector<std::string> items;
  for (const Figure& figure : running_figures()) items.push_back(figure.column);
  if (!items.empty()) return items;
  const Scalar item{aggregate.compares_instants ? "written" : "value",
                    argument.types - schema::Types::kNull};
  return {fill(
      pattern_over_values(aggregate.kind),
      {{"table", values_table},
       {"where", in_window},
       {"column", column},
       {"item", item.as_json()},
       {"kept", aggregate.compares_instants ? "min(written) AS written" : "value"},
       {"fraction", fmt::format("{}", aggregate.quantile)},
       {"divisor", aggregate.kind == Fold::StddevSample ? "(sum(times) - 1)" : "sum(times)"}})};
}

std::string Measure::share() const {
  ASSERT(!reduction().empty());
  if (aggregate.kind != Fold::UniqueArray) return running_figures().front().share;
  const Scalar item{argument.sql, argument.types - schema::Types::kNull};
  return fill(argument.may_be_null() ? "iif(${it} IS NULL, '[]', json_array(${item}))"
                                     : "json_array(${item})",
              {{"it", argument.sql}, {"item", item.as_json()}});
}

Scalar Measure::result() const {
  using schema::Types;
  // A window has at least one row, so only an argument that can be NULL leaves it with no value.
  const Types null = argument.types & Types::kNull;
  switch (aggregate.kind) {
    case Fold::Sum:
      return {column,
              (argument.is_only(Types::kInteger) ? Types::kInteger : Types::kNumber) | null};
    case Fold::Avg:
    case Fold::Quantile:
    case Fold::StddevPopulation: return {column, Types::kNumber | null};
    case Fold::StddevSample: return {column, Types::kNumber | Types::kNull};
    case Fold::UniqueArray: return {column, Types::kArray};
    case Fold::Min:
    case Fold::Max:
      if (!aggregate.compares_instants) return argument.stored_in(column);
      return {column, argument.types, column + std::string{Names::kMicros}};
    default: return {column, Types::kInteger};
  }
}

}  // namespace flowsim::stream::lower
