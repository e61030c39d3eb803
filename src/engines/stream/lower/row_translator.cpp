#include "engines/stream/lower/row_translator.hpp"

#include "base/assert.hpp"
#include "engines/stream/lower/expressions.hpp"

namespace flowsim::stream::lower {
namespace {

bool is_default_time(const Expression& expression) {
  return expression.is(Expression::Kind::Column) && expression.name == kTimeColumn;
}

Diagnostic time_may_be_missing() {
  return error("cannot-compile", {},
               "the schema does not require this time to be a `date-time`, and one document "
               "without it would stop the derivation")
      .with_hint("use a property that is `required`, and is {type: string, format: date-time}");
}

}  // namespace

Result<RowTime> RowTranslator::find_time() {
  const TimeWindow& window = *query_.bound->core().window;
  RowTime time =
      TRY(window.time ? time_in(*window.time) : default_time().at(script_.locate(*window.written)));
  time_ = time.micros;
  return time;
}

Result<RowTime> RowTranslator::time_in(const Expression& written) const {
  // Reading a time as an instant does not change which windows it is in.
  if (converts_to_instant(written)) return time_in(written.operands.front());
  if (is_default_time(written)) return default_time().at(script_.locate(*written.written));
  const auto place = place_read_by(written);
  const Scalar value = TRY(translate(written));
  if (place && fields_.requires_time_at(*place)) return RowTime{value.micros, place};
  return Result<RowTime>{time_may_be_missing()}.at(script_.locate(*written.written));
}

Result<RowTime> RowTranslator::default_time() const {
  const std::string& column = query_.time_column;
  if (column == kTimeColumn && !fields_.declares(column))
    return RowTime{micros_of_text(TRY(fields_.published_at()))};
  const doc::Pointer place = doc::Pointer{}.child(column);
  const Scalar value = TRY(fields_.column(column));
  if (!fields_.requires_time_at(place)) return time_may_be_missing();
  return RowTime{value.micros, place};
}

Result<Scalar> RowTranslator::leaf(const Expression& expression) const {
  // The binder lets only the row of a tumble have bounds.
  if (expression.is(Expression::Kind::WindowStart))
    return instant_at(placement_.start_of("row_time"), false);
  if (expression.is(Expression::Kind::WindowEnd))
    return instant_at(placement_.stop_of("row_time"), false);
  ASSERT(expression.is(Expression::Kind::Column));
  if (is_default_time(expression)) {
    const std::string micros = TRY(default_time()).micros;
    return instant_at(micros == time_ ? "row_time" : micros, false);
  }
  Scalar value = TRY(fields_.column(expression.name));
  if (!time_.empty() && value.micros == time_) value.micros = "row_time";
  return value;
}

Result<Scalar> RowTranslator::translate(const Expression& expression) const {
  return lower::translate(script_, expression, fields_,
                          [this](const Expression& part) { return leaf(part); });
}

}  // namespace flowsim::stream::lower
