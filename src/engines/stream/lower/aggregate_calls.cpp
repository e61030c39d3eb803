#include "engines/stream/lower/aggregate_calls.hpp"

#include <fmt/core.h>

#include "engines/stream/lower/layout.hpp"

namespace flowsim::stream::lower {
namespace {

Diagnostic no_measure(std::string reason, std::string hint) {
  return error("cannot-compile", {}, std::move(reason)).with_hint(std::move(hint));
}

/// Where a number is needed, a query takes numeric text for its number, and stops at other text.
/// SQLite would go on with 0, so other text is made into a JSON path, which cannot be one.
Scalar as_number(const Scalar& value) {
  using schema::Types;
  const Types null = value.types & Types::kNull;
  if (value.is_only(Types::kInteger | Types::kBoolean)) return {value.sql, Types::kInteger | null};
  if (value.is_only(Types::kNumber | Types::kBoolean)) return {value.sql, Types::kNumber | null};
  return {fill("CASE WHEN ${it} <> CAST(${it} AS NUMERIC)\n"
               "     THEN json_extract('{}', 'not a number: ' || ${it})\n"
               "     ELSE ${it} + 0 END",
               {{"it", value.sql}}),
          Types::kNumber | null};
}

/// SQLite sees a boolean as a number and an array as text, and orders them so.
Status check_comparable(const Expression& argument, const Measure& measure) {
  using schema::Types;
  const Scalar& value = measure.argument;
  if (measure.aggregate.compares_instants && value.micros.empty()) {
    return no_measure("no schema says that this instant is a `date-time`",
                      "use a property that has `format: date-time`");
  }
  const bool only_counts = measure.aggregate.kind == Aggregate::Kind::CountDistinct;
  if (value.is_only(Types::kBoolean) || (only_counts && value.is_only(Scalar::kNested))) return {};
  // What `->>` finds where the schema is silent might be anything, but is seldom worth refusing.
  const bool is_typed = argument.is(Expression::Kind::Column) || value.is_only(Scalar::kNested);
  if (!is_typed || !value.types.overlaps(Scalar::kNested | Types::kBoolean)) return {};
  return no_measure(
      fmt::format("SQLite would not compare this as the query does, since it may be {}",
                  value.types.describe()),
      "make it a number, a string or a boolean, in the schema or with CAST");
}

Status check_is_translated(const Expression& call, const Aggregate& aggregate) {
  if (!Measure::is_translated(aggregate.kind)) {
    return no_measure(
        fmt::format("the aggregate {} has no translation", call.function->name),
        "count, count_if, sum, avg, min, max, quantile, stddev and group_uniq_array have one");
  }
  if (!aggregate.is_filtered) return {};
  return no_measure("an aggregate's FILTER has no translation",
                    "aggregates skip NULL, so write count_if(c), or sum(CASE WHEN c THEN x END)");
}

Status check_reduces(const Measure& measure) {
  if (measure.reduction().empty()) {
    const bool is_mean = measure.aggregate.kind == Aggregate::Kind::Avg;
    return no_measure(
        "no reduction of Flow's adds up the shares of this aggregate",
        is_mean ? "select a sum and a count, or use --form closing" : "use --form closing");
  }
  if (!measure.aggregate.compares_instants) return {};
  return no_measure("Flow's reductions would compare these instants as text", "use --form closing");
}

}  // namespace

Result<Measure> measure_for(const Script& script, const Expression& call,
                            const Aggregate& aggregate, const RowTranslator& rows, Form form) {
  const Location where = script.locate(*call.written);
  Measure measure{.aggregate = aggregate};
  TRY(check_is_translated(call, measure.aggregate).at(where));
  if (!call.operands.empty()) {
    const Expression& argument = call.operands.front();
    measure.argument = TRY(rows.translate(argument));
    if (measure.needs_number()) {
      measure.argument = as_number(measure.argument);
    } else if (measure.aggregate.kind == Aggregate::Kind::Count) {
      measure.aggregate.compares_instants = false;
    } else {
      TRY(check_comparable(argument, measure).at(script.locate(*argument.written)));
    }
  }
  if (form == Form::Totals) TRY(check_reduces(measure).at(where));
  return measure;
}

}  // namespace flowsim::stream::lower
