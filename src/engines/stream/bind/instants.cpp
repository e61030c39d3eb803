#include "engines/stream/bind/instants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "engines/stream/functions/install.hpp"

namespace flowsim::stream {
namespace {

using ExpressionKind = Expression::Kind;

void convert(Expression& operand, ExpressionKind kind, ValueType type) {
  Expression converted{kind, type, operand.written};
  converted.operands.push_back(std::move(operand));
  operand = std::move(converted);
}

/// `'2025'` is more likely a year, to compare as text, than a moment in 1970.
bool spells_instant(const Expression& expression) {
  const auto text = string_in(expression);
  return text && !parse_number<double>(*text) && parse_instant(*text);
}

bool is_keyword_literal(const Expression& expression) {
  return expression.is(ExpressionKind::Literal) &&
         (expression.name == "NULL" || expression.name == "TRUE" || expression.name == "FALSE");
}

bool go_by_instants(const std::vector<Expression*>& compared) {
  const auto any = [&](auto holds) {
    return std::any_of(compared.begin(), compared.end(),
                       [&](const Expression* operand) { return holds(*operand); });
  };
  if (!any([](const Expression& operand) { return is_time(operand.type); })) return false;
  const auto is_given_instant = [](const Expression& operand) {
    return is_window_parameter(operand) ||
           (operand.is(ExpressionKind::Literal) && operand.type == ValueType::Instant);
  };
  // `IS NULL` reads no time.
  const auto is_value = [](const Expression* operand) { return !is_keyword_literal(*operand); };
  if (std::count_if(compared.begin(), compared.end(), is_value) < 2) return false;
  if (any(is_given_instant)) return true;
  return !any([](const Expression& operand) { return string_in(operand).has_value(); }) ||
         any(spells_instant);
}

/// Rows are compared a place at a time, and only some places hold times. Those get a collation.
void settle_rows(Expression& comparison) {
  std::vector<Expression>& first = comparison.operands.front().operands;
  for (std::size_t place = 0; place < first.size(); ++place) {
    std::vector<Expression*> compared;
    bool has_time = false;
    const auto add_results = [&](const std::shared_ptr<const Select>& select) {
      if (select && place < select->results.columns.size())
        has_time = has_time || is_time(select->results.columns[place].type);
    };
    add_results(comparison.select);
    for (Expression& row : comparison.operands) {
      add_results(row.select);
      if (!row.is(ExpressionKind::Row) || place >= row.operands.size()) continue;
      compared.push_back(&row.operands[place]);
      has_time = has_time || is_time(compared.back()->type);
    }
    if (!has_time) continue;
    for (Expression* operand : compared) {
      convert(*operand, ExpressionKind::TimeAsBound, ValueType::Text);
      convert(*operand, ExpressionKind::Collate, ValueType::Text);
      operand->name = kInstantCollation;
    }
  }
}

bool has_modifier(const Expression& call, std::string_view modifier) {
  return std::any_of(call.operands.begin(), call.operands.end(), [&](const Expression& argument) {
    return equal_ignoring_case(string_in(argument).value_or(""), modifier);
  });
}

Status read_as_sqlite_time(const Script& script, const Expression& call, Expression& operand) {
  if (contains(string_in(operand).value_or(""), "%")) {
    return script.fault("bad-query", *operand.written, "this is a format, where a time belongs")
        .with_hint("write strftime(format, time), or format_datetime(time, format)");
  }
  if (has_modifier(call, "unixepoch") || has_modifier(call, "julianday"))
    return read_as_number(script, operand);
  if (operand.type == ValueType::WrittenTime)
    convert(operand, ExpressionKind::TimeAsBound, ValueType::Instant);
  return {};
}

/// `%d` reads its argument as a number, and `%s` as text.
Status read_printed(const Script& script, Expression& call) {
  const std::string format = string_in(call.operands.front()).value_or("");
  std::size_t next = 1;
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    const std::size_t end =
        std::min(format.find_first_not_of("-+ #!,.*l0123456789", at + 1), format.size());
    const std::string_view flags = std::string_view{format}.substr(at, end - at);
    next += static_cast<std::size_t>(std::count(flags.begin(), flags.end(), '*'));
    at = end;
    if (at == format.size() || next >= call.operands.size()) break;
    if (format[at] == '%') continue;
    Expression& argument = call.operands[next++];
    if (contains("szqQwc", format.substr(at, 1))) {
      read_as_text(argument);
    } else {
      TRY(read_as_number(script, argument));
    }
  }
  return {};
}

}  // namespace

Status read_as_number(const Script& script, Expression& operand) {
  if (operand.type == ValueType::WrittenTime)
    convert(operand, ExpressionKind::TimeAsNumber, ValueType::Unknown);
  if (operand.type != ValueType::Instant && operand.type != ValueType::Date) return {};
  return script
      .fault("bad-query", *operand.written,
             fmt::format("this is {}, and cannot be read as a number",
                         operand.type == ValueType::Date ? "a date" : "an instant"))
      .with_hint(
          "add an interval, as in t + 60s; subtract with date_diff('second', earlier, later); "
          "or take its seconds with unixepoch(t)");
}

void read_as_text(Expression& operand) {
  if (operand.type == ValueType::WrittenTime)
    convert(operand, ExpressionKind::TimeAsText, ValueType::Unknown);
}

Status refuse_time(const Script& script, const Expression& operand) {
  if (!is_time(operand.type)) return {};
  return script.fault("bad-query", *operand.written, "this is a time, where none belongs");
}

Status read_arguments(const Script& script, Expression& call) {
  const Function& function = *call.function;
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    Expression& argument = call.operands[i];
    switch (function.takes(i, call.operands.size())) {
      case Takes::Number:
      case Takes::Condition: TRY(read_as_number(script, argument)); break;
      case Takes::Text: read_as_text(argument); break;
      case Takes::SqliteTime: TRY(read_as_sqlite_time(script, call, argument)); break;
      case Takes::Json:
      case Takes::Option:
        if (Status fits = refuse_time(script, argument); !fits)
          return std::move(fits.error()).with_hint("write " + function.signature());
        break;
      default: break;
    }
  }
  const bool prints = function.name == "printf" || function.name == "format";
  return prints && !call.operands.empty() ? read_printed(script, call) : Status{};
}

void settle_comparison(Expression& comparison) {
  std::vector<Expression>& operands = comparison.operands;
  if (operands.front().is(ExpressionKind::Row)) return settle_rows(comparison);
  std::vector<Expression*> compared{&operands.front()};
  // After its first operand, a CaseOf has each WHEN before its THEN, and ends with the ELSE.
  const bool is_case = comparison.is(ExpressionKind::CaseOf);
  for (std::size_t i = 1; i + (is_case ? 1 : 0) < operands.size(); i += is_case ? 2 : 1)
    compared.push_back(&operands[i]);
  Expression listed{ExpressionKind::Subquery};
  if (comparison.select && !comparison.select->results.columns.empty()) {
    listed.type = comparison.select->results.columns.front().type;
    compared.push_back(&listed);
  }
  comparison.compares_instants = go_by_instants(compared);
  const auto is_string = [](const Expression* operand) { return string_in(*operand).has_value(); };
  if (comparison.compares_instants || std::none_of(compared.begin(), compared.end(), is_string))
    return;
  for (Expression* operand : compared) read_as_text(*operand);
}

bool is_window_parameter(const Expression& expression) {
  if (!expression.is(ExpressionKind::Parameter)) return false;
  const std::string_view name = std::string_view{expression.name}.substr(1);
  return name == "__window_start" || name == "__window_end" || name == "__scheduled_at";
}

bool is_window_function(const Expression& expression) {
  return expression.is(ExpressionKind::Call) && (expression.function->name.starts_with("tumble_") ||
                                                 expression.function->name.starts_with("hop_"));
}

std::optional<std::string> string_in(const Expression& expression) {
  if (!expression.is(ExpressionKind::Literal) || !expression.written->is(Node::Kind::String))
    return std::nullopt;
  return expression.written->name;
}

}  // namespace flowsim::stream
