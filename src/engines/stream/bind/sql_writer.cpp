#include "engines/stream/bind/sql_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/binder.hpp"
#include "engines/stream/bind/differences.hpp"
#include "engines/stream/bind/instants.hpp"
#include "engines/stream/functions/install.hpp"

namespace flowsim::stream {
namespace {

std::string by_instants() { return fmt::format("COLLATE {}", kInstantCollation); }

/// SQLite would take such a key for the position of a result column.
bool is_integer_constant(const Expression& key) {
  if (key.is(Expression::Kind::Literal)) return key.type == ValueType::Integer;
  const bool is_signed = key.is(Expression::Kind::Operation) && key.operands.size() == 1 &&
                         (key.name == "-" || key.name == "+");
  return (is_signed || key.is(Expression::Kind::Collate)) &&
         is_integer_constant(key.operands.front());
}

}  // namespace

std::string column_at(std::size_t index) { return fmt::format("column{}", index + 1); }

// Instants of our own are all written alike, so among themselves their text will do. A workload's
// bounds are the exception: it is for those that its tables have indexes.
bool compares_micros(const Expression& comparison) {
  if (!comparison.compares_instants) return false;
  bool needs_micros = comparison.select != nullptr &&
                      comparison.select->results.columns.front().type != ValueType::Instant;
  for (const Expression& operand : comparison.operands) {
    needs_micros = needs_micros || operand.type != ValueType::Instant;
    walk(operand, [&](const Expression& part) {
      needs_micros = needs_micros || is_window_parameter(part);
      return !needs_micros;
    });
  }
  return needs_micros;
}

void SqlWriter::put(std::string_view text, const Node& blamed) {
  if (text.empty()) return;
  if (!text_.empty()) text_ += ' ';
  runs_.push_back({text_.size(), script_.locate(blamed).offset});
  text_ += text;
}

sql::StatementText SqlWriter::finish() && {
  const std::size_t length = text_.size();
  return {std::make_shared<const MappedText>(std::move(text_), script_.locate(0).file,
                                             std::move(runs_)),
          0, length};
}

Status SqlWriter::write(const Expression& expression) {
  using Kind = Expression::Kind;
  if (text_.size() > kMaxSpecBytes) {
    return script_.fault("nesting-limit", *expression.written,
                         "with its aliases written out, this query is too long");
  }
  if (TRY(intercept_(expression, *this))) return {};
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.kind) {
    case Kind::Literal:
    case Kind::Parameter: put(expression.name, expression); return {};
    case Kind::Interval: put(sql::quote_string(expression.name), expression); return {};
    case Kind::Operation: return write_operation(expression);
    case Kind::Comparison: return write_comparison(expression);
    case Kind::Case:
    case Kind::CaseOf: return write_case(expression);
    case Kind::Call: return write_call(expression);
    case Kind::Cast: return write_cast(expression);
    case Kind::Collate:
      return write_between("(", operands.front(),
                           fmt::format("COLLATE {})", sql::quote_name(expression.name)));
    case Kind::Row: return write_list(operands);
    case Kind::Exists: put("EXISTS", expression); return write_subquery(expression);
    case Kind::Subquery: return write_subquery(expression);
    case Kind::TimeAsNumber: return write_between("time_as_number(", operands.front(), ")");
    case Kind::TimeAsText: return write_between("time_as_text(", operands.front(), ")");
    default:
      ASSERT(expression.is(Kind::TimeAsBound));
      return write_between("time_as_bound(", operands.front(), ")");
  }
}

Status SqlWriter::write_micros(const Expression& time) {
  const std::string& zone = options_.time_zone;
  return write_between("unix_micros(", time,
                       zone.empty() ? ")" : ", " + sql::quote_string(zone) + ")");
}

Status SqlWriter::write_key(const Expression& key, bool is_ordered) {
  if (is_integer_constant(key)) {
    put("NULL", key);
    return {};
  }
  if (!is_time(key.type) || key.is(Expression::Kind::Collate)) return write(key);
  const std::string collation = is_ordered ? by_instants() : "";
  if (key.type == ValueType::Instant) return write_between("", key, collation);
  return write_between("time_as_bound(", key, ") " + collation);
}

void SqlWriter::put_direction(const OrderTerm& term) {
  if (term.is_descending) put("DESC", term.key);
  if (term.nulls_last != term.is_descending)
    put(term.nulls_last ? "NULLS LAST" : "NULLS FIRST", term.key);
}

Status SqlWriter::write_between(std::string_view before, const Expression& inner,
                                std::string_view after) {
  put(before, inner);
  TRY(write(inner));
  put(after, inner);
  return {};
}

Status SqlWriter::write_list(std::span<const Expression> expressions) {
  for (const Expression& one : expressions)
    TRY(write_between(&one == &expressions.front() ? "(" : ",", one, ""));
  put(")", expressions.back());
  return {};
}

Status SqlWriter::write_subquery(const Expression& owner) {
  if (!options_.write_select) return no_subqueries(script_, *owner.select->written);
  put("(", owner);
  TRY(options_.write_select(*owner.select, *this));
  put(")", owner);
  return {};
}

Status SqlWriter::write_watched(std::string_view function, const Expression& blamed,
                                const Expression& value) {
  if (!options_.watches_differences) return write(value);
  return write_between(fmt::format("{}({},", function, blamed.written->first), value, ")");
}

Status SqlWriter::write_operation(const Expression& operation) {
  const std::string& name = operation.name;
  const Expression& left = operation.operands.front();
  const Expression& right = operation.operands.back();
  if (name.ends_with("LIKE") || name.ends_with("GLOB")) return write_like(operation);
  put("(", operation);
  if (operation.operands.size() == 1) {
    return name.ends_with("NULL") ? write_between("", left, name + ")")
                                  : write_between(name, left, ")");
  }
  if (name == "/") {
    TRY(write_between("CAST(", left, "AS REAL)"));
    return write_between("/", right, ")");
  }
  for (const Expression* operand : {&left, &right}) {
    const bool may_differ = name == "%" && operand->type != ValueType::Integer;
    TRY(may_differ ? write_watched(Differences::kRemainder, operation, *operand) : write(*operand));
    put(operand == &left ? name : ")", operation);
  }
  return {};
}

Status SqlWriter::write_like(const Expression& like) {
  const std::vector<Expression>& operands = like.operands;
  const bool has_escape = operands.size() == 3;
  const std::string escape = has_escape ? string_in(operands.back()).value_or("") : "";
  // Any stranger escape is left to SQLite alone.
  const bool is_plain = !has_escape || (escape.size() == 1 && escape != "%" && escape != "_");
  if (options_.watches_differences && like.name.ends_with("LIKE") && is_plain) {
    put(fmt::format("({} {}({},", like.name == "LIKE" ? "" : "NOT", Differences::kLike,
                    like.written->first),
        like);
    TRY(write(operands[0]));
    return write_between(",", operands[1], fmt::format(", {}))", has_escape ? int{escape[0]} : 0));
  }
  TRY(write_between("(", operands[0], like.name));
  if (!has_escape) return write_between("", operands[1], ")");
  TRY(write(operands[1]));
  return write_between("ESCAPE", operands[2], ")");
}

Status SqlWriter::write_comparison(const Expression& comparison) {
  const std::string& name = comparison.name;
  const bool is_in = name == "IN" || name == "NOT IN";
  const bool has_micros = compares_micros(comparison);
  const bool is_ordered =
      name.ends_with("BETWEEN") || (name != "<>" && name.find_first_of("<>") == 0);
  const auto write_operand = [&](const Expression& operand) {
    return has_micros ? write_micros(operand) : write(operand);
  };
  put("(", comparison);
  TRY(write_operand(comparison.operands.front()));
  if (comparison.compares_instants && !has_micros && is_ordered) put(by_instants(), comparison);
  put(name, comparison);
  if (comparison.select) {
    const std::string& zone = options_.time_zone;
    if (has_micros) {
      put(fmt::format("(SELECT unix_micros({}{}) FROM", column_at(0),
                      zone.empty() ? "" : ", " + sql::quote_string(zone)),
          comparison);
    }
    TRY(write_subquery(comparison));
    put(has_micros ? "))" : ")", comparison);
    return {};
  }
  if (is_in) put("(", comparison);
  for (std::size_t i = 1; i < comparison.operands.size(); ++i) {
    if (i > 1) put(is_in ? "," : "AND", comparison);
    TRY(write_operand(comparison.operands[i]));
  }
  put(is_in ? "))" : ")", comparison);
  return {};
}

Status SqlWriter::write_case(const Expression& choice) {
  const auto write_tested = [&](const Expression& operand) {
    return choice.compares_instants ? write_micros(operand) : write(operand);
  };
  const std::vector<Expression>& operands = choice.operands;
  put("CASE", choice);
  std::size_t next = 0;
  if (choice.is(Expression::Kind::CaseOf)) TRY(write_tested(operands[next++]));
  for (; next + 1 < operands.size(); next += 2) {
    put("WHEN", operands[next]);
    TRY(write_tested(operands[next]));
    TRY(write_between("THEN", operands[next + 1], ""));
  }
  return write_between("ELSE", operands.back(), "END");
}

// SQLite would take a type that it does not know, `string` among them, for a number.
Status SqlWriter::write_cast(const Expression& cast) {
  const Expression& value = cast.operands.front();
  switch (cast.cast_to) {
    case ColumnType::Json: return write_between("json(", value, ")");
    case ColumnType::String: return write_between("CAST(", value, "AS TEXT)");
    case ColumnType::Bytes: return write_between("CAST(", value, "AS BLOB)");
    case ColumnType::Integer: return write_between("CAST(", value, "AS INTEGER)");
    case ColumnType::Float: return write_between("CAST(", value, "AS REAL)");
    // To SQLite, the text `true` is the number 0.
    case ColumnType::Boolean: return write_between("(NOT NOT replace(", value, ", 'true', 1))");
    case ColumnType::DateTime: return write_between("to_datetime(", value, ")");
    case ColumnType::Date: break;
  }
  return write_between("substr(to_datetime(", value, "), 1, 10)");
}

Status SqlWriter::write_call(const Expression& call) {
  std::vector<ValueType> types;
  types.reserve(call.operands.size());
  for (const Expression& argument : call.operands) types.push_back(argument.type);
  Translation translation = call.function->translate(types);
  if (call.clauses) {
    // DISTINCT and ORDER BY go inside the call's parentheses.
    std::string& opening = translation.text.front();
    if (call.clauses->is_distinct) opening.insert(opening.find('(') + 1, "DISTINCT ");
    ASSERT(translation.text.back().ends_with(')'));
    translation.text.back().pop_back();
  }
  const bool may_be_array =
      call.function->name == "length" &&
      (types.front() == ValueType::Unknown || types.front() == ValueType::Text);
  for (std::size_t i = 0; i < translation.arguments.size(); ++i) {
    put(translation.text[i], call);
    const Expression& argument = call.operands[translation.arguments[i]];
    TRY(may_be_array ? write_watched(Differences::kLength, call, argument) : write(argument));
  }
  put(translation.text.back(), call);
  return call.clauses ? write_call_suffixes(call) : Status{};
}

Status SqlWriter::write_call_suffixes(const Expression& call) {
  const CallClauses& clauses = *call.clauses;
  TRY(write_order(clauses.order_by));
  put(")", call);
  if (clauses.filter) TRY(write_between("FILTER (WHERE", *clauses.filter, ")"));
  if (!clauses.over) return {};
  put("OVER (", call);
  const std::vector<Expression>& partition = clauses.over->partition_by;
  for (const Expression& key : partition) {
    put(&key == &partition.front() ? "PARTITION BY" : ",", key);
    TRY(write_key(key, false));
  }
  TRY(write_order(clauses.over->order_by));
  if (const Node* frame = clauses.over->frame) {
    for (std::size_t i = frame->first; i < frame->last; ++i) put(script_.tokens[i].text, *frame);
  }
  put(")", call);
  return {};
}

Status SqlWriter::write_order(const std::vector<OrderTerm>& terms) {
  for (const OrderTerm& term : terms) {
    put(&term == &terms.front() ? "ORDER BY" : ",", term.key);
    TRY(write_key(term.key, true));
    put_direction(term);
  }
  return {};
}

}  // namespace flowsim::stream
