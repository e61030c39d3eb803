#include "engines/stream/lower/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "engines/sqlite/math_calls.hpp"
#include "engines/stream/bind/instants.hpp"
#include "engines/stream/lower/layout.hpp"
#include "engines/stream/lower/refusals.hpp"

namespace flowsim::stream::lower {
namespace {

using schema::Types;
using Scalars = std::vector<Scalar>;

/// Text that spells an array or an object is published as one, so this is all but a boolean.
constexpr Types kAnyComputed = Types::kAny - Types::kBoolean;
/// Some translations repeat an operand, so nesting them multiplies their length.
constexpr std::size_t kLongestExpression = kMaxSpecBytes / 64;

/// The types of a value once SQLite has computed with it.
Types as_computed(Types types) {
  return types.overlaps(Types::kBoolean) ? (types - Types::kBoolean) | Types::kInteger : types;
}

Types null_of_any(const Scalars& operands) {
  return std::ranges::any_of(operands, &Scalar::may_be_null) ? Types::kNull : Types::kNone;
}

Types number_from(const Scalars& operands) {
  const auto is_whole = [](const Scalar& operand) {
    return operand.is_only(Types::kInteger | Types::kBoolean);
  };
  return std::ranges::all_of(operands, is_whole) ? Types::kInteger : Types::kNumber;
}

/// Nothing if the binder does not know.
std::optional<Types> types_of(ValueType type) {
  switch (type) {
    case ValueType::Unknown: return std::nullopt;
    case ValueType::Boolean: return Types::kBoolean;
    case ValueType::Integer: return Types::kInteger;
    case ValueType::Float: return Types::kNumber;
    case ValueType::Array: return Types::kArray;
    default: return Types::kString;
  }
}

/// In parentheses. After a long left side, the operator starts a line.
std::string infix(std::string_view left, std::string_view name, std::string_view right) {
  return fill(contains(left, "\n") ? "(${left}\n ${name} ${right})" : "(${left} ${name} ${right})",
              {{"left", left}, {"name", name}, {"right", right}});
}

std::string micros_literal(Instant instant) {
  return fmt::format("({} /* {} */)", unix_micros(instant), format_instant(instant));
}

std::vector<std::string> bare_texts(std::span<const Scalar> scalars) {
  std::vector<std::string> texts;
  texts.reserve(scalars.size());
  for (const Scalar& scalar : scalars) texts.push_back(unwrapped(scalar.sql));
  return texts;
}

/// What one of SQLite's own functions reads of its connection or its build.
bool is_about_sqlite(std::string_view name) {
  return name.starts_with("sqlite_") || name.ends_with("changes") || name == "last_insert_rowid" ||
         name == "load_extension";
}

bool gives_blob(std::string_view name) {
  return name.starts_with("jsonb") || name == "zeroblob" || name == "unhex";
}

/// SQLite's date functions read the clock for `'now'`, and when they are given no time at all.
bool asks_for_now(const Expression& call) {
  const Function& function = *call.function;
  const std::size_t count = call.operands.size();
  bool has_time = false;
  for (std::size_t i = 0; i < count; ++i) {
    if (function.takes(i, count) != Takes::SqliteTime) continue;
    const std::string said = to_lower(string_in(call.operands[i]).value_or(""));
    if (said == "now" || said.starts_with("subsec")) return true;
    has_time = true;
  }
  return !has_time &&
         std::ranges::count(function.parameters, Takes::SqliteTime, &Parameter::takes) > 0;
}

class ExpressionTranslator {
 public:
  ExpressionTranslator(const Script& script, const SourceFields& fields, LeafTranslator leaf)
      : script_{script}, fields_{fields}, leaf_{leaf} {}

  Result<Scalar> translate(const Expression& expression) const {
    Scalar value = TRY(by_kind(expression).at([&] { return script_.locate(*expression.written); }));
    if (value.sql.size() <= kLongestExpression) return value;
    return refusal(expression, "as plain SQL, this expression is too long");
  }

 private:
  using Kind = Expression::Kind;

  Diagnostic refusal(const Expression& where, std::string reason) const {
    return refuse(script_, *where.written, std::move(reason));
  }
  Diagnostic unrepeatable(const Expression& where, std::string_view source) const {
    return refusal(where,
                   fmt::format("this reads {}, so a backfill would not give what the live run "
                               "gave",
                               source))
        .with_hint("compute it from the document's own properties");
  }
  Diagnostic blob(const Expression& where) const {
    return refusal(where, "this gives a BLOB, which SQLite's JSON functions cannot publish");
  }

  Result<Scalar> by_kind(const Expression& expression) const {
    if (converts_to_instant(expression)) return as_instant(expression.operands.front());
    switch (expression.kind) {
      case Kind::Column:
      case Kind::WindowStart:
      case Kind::WindowEnd:
      case Kind::Key:
      case Kind::Aggregate: return leaf_(expression);
      case Kind::Literal: return literal(expression);
      case Kind::Operation: return operation(expression);
      case Kind::Comparison: return comparison(expression);
      case Kind::Case:
      case Kind::CaseOf: return choice(expression);
      case Kind::Call: return call(expression);
      case Kind::Cast: return cast(expression);
      case Kind::Collate: return collated(expression);
      case Kind::Row:
        return Scalar{"((" + join(bare_texts(TRY(operands_of(expression))), ", ") + "))"};
      case Kind::TimeAsNumber:
        return refusal(expression, "this time is text, and cannot be read as a number");
      default: return refusal(expression, "this expression has no translation");
    }
  }

  Result<Scalars> operands_of(const Expression& expression) const {
    Scalars operands;
    for (const Expression& operand : expression.operands)
      operands.push_back(TRY(translate(operand)));
    return operands;
  }

  /// The microseconds of an operand that is read as an instant.
  Result<Scalar> micros_of(const Expression& operand) const {
    Scalar value = TRY(translate(operand));
    if (value.types == Types::kNull) return value;
    if (!value.micros.empty())
      return Scalar{value.micros, Types::kInteger | (value.types & Types::kNull)};
    if (operand.is(Kind::Literal)) {
      const std::string written = string_in(operand).value_or(operand.name);
      const auto instant = parse_instant(written);
      if (!instant) return bad_instant(script_.locate(*operand.written), written);
      return Scalar{micros_literal(*instant), Types::kInteger};
    }
    return refusal(operand,
                   "this is read as an instant, but no schema says that it is a `date-time`")
        .with_hint("use a property that has `format: date-time`, a bound or a TIMESTAMP");
  }

  Result<Scalar> as_instant(const Expression& operand) const {
    const Scalar micros = TRY(micros_of(operand));
    return instant_at(micros.sql, micros.may_be_null());
  }

  Result<Scalar> literal(const Expression& expression) const {
    if (const auto text = string_in(expression)) return Scalar{text_literal(*text), Types::kString};
    const sql::Token token = sql::tokenize(expression.name).front();
    if (expression.type == ValueType::Instant)
      return Scalar{expression.name, Types::kString,
                    micros_literal(*parse_instant(token.unquoted()))};
    if (token.kind == sql::TokenKind::Blob) return blob(expression);
    if (to_lower(token.text).starts_with("current_")) return unrepeatable(expression, "the clock");
    if (token.is("NULL")) return Scalar{"NULL", Types::kNull};
    return Scalar{expression.name, types_of(expression.type).value_or(Types::kNumber)};
  }

  Result<Scalar> operation(const Expression& expression) const {
    const std::string& name = expression.name;
    const Scalars operands = TRY(operands_of(expression));
    const Types null = null_of_any(operands);
    const Types truth = types_of(expression.type).value_or(Types::kInteger);
    const std::string& first = operands.front().sql;
    if (name == "ISNULL") return Scalar{fmt::format("({} IS NULL)", first), truth};
    if (name == "NOTNULL") return Scalar{fmt::format("({} IS NOT NULL)", first), truth};
    if (name == "NOT") return Scalar{fmt::format("(NOT {})", first), truth | null};
    if (operands.size() == 1) {
      // SQLite's unary plus does nothing at all, even to text.
      const Types types = name == "+" ? as_computed(operands.front().types) : number_from(operands);
      return Scalar{fmt::format("({}{})", name, first), types | null};
    }
    const std::string& second = operands[1].sql;
    if (name == "/") {
      return Scalar{fmt::format("(CAST({} AS REAL) / {})", unwrapped(first), second),
                    Types::kNumber | Types::kNull};
    }
    // `a AND b AND c` reads better than `(a AND b) AND c`, and is the same.
    const Expression& left = expression.operands.front();
    const bool is_chain =
        left.is(Kind::Operation) && left.name == name && left.operands.size() == 2;
    const std::string escape = operands.size() == 3 ? " ESCAPE " + operands.back().sql : "";
    std::string sql = infix(is_chain ? unwrapped(first) : first, name, second + escape);
    if (name.starts_with("->")) return extraction(expression, std::move(sql));
    if (name == "||") return Scalar{std::move(sql), Types::kString | null};
    if (name == "%") return Scalar{std::move(sql), number_from(operands) | Types::kNull};
    const bool is_arithmetic = name == "+" || name == "-" || name == "*";
    return Scalar{std::move(sql), (is_arithmetic ? number_from(operands) : truth) | null};
  }

  Scalar extraction(const Expression& expression, std::string sql) const {
    const auto place = place_read_by(expression);
    if (!place) return {std::move(sql), kAnyComputed};
    Scalar value = fields_.extracted(std::move(sql), *place);
    value.types = as_computed(value.types);
    return value;
  }

  Result<Scalar> compared(const Expression& whole, const Expression& operand) const {
    return whole.compares_instants ? micros_of(operand) : translate(operand);
  }

  Result<Scalar> comparison(const Expression& expression) const {
    if (expression.select) return refusal(expression, "a subquery has no translation");
    Scalars operands;
    for (const Expression& operand : expression.operands)
      operands.push_back(TRY(compared(expression, operand)));
    const std::string& name = expression.name;
    std::string rest;
    if (name.ends_with("IN")) {
      rest = "(" + join(bare_texts(std::span{operands}.subspan(1)), ", ") + ")";
    } else {
      rest = operands[1].sql + (name.ends_with("BETWEEN") ? " AND " + operands[2].sql : "");
    }
    const Types null = name.starts_with("IS") ? Types::kNone : null_of_any(operands);
    return Scalar{infix(operands.front().sql, name, rest),
                  types_of(expression.type).value_or(Types::kInteger) | null};
  }

  /// For an expression that gives one of `choices`.
  static Scalar one_of(const Expression& expression, std::string sql, const Scalars& choices) {
    Types types = Types::kNone;
    for (const Scalar& value : choices) types = types | as_computed(value.types);
    if (expression.type == ValueType::Boolean) types = Types::kBoolean | null_of_any(choices);
    const auto is_time = [](const Scalar& value) {
      return !value.micros.empty() || value.types == Types::kNull;
    };
    const std::string micros = std::ranges::all_of(choices, is_time) ? micros_of_text(sql) : "";
    return {std::move(sql), types, micros};
  }

  Result<Scalar> choice(const Expression& expression) const {
    const bool has_subject = expression.is(Kind::CaseOf);
    std::span<const Expression> rest{expression.operands};
    std::string sql = "CASE";
    if (has_subject) {
      sql += " " + TRY(compared(expression, rest.front())).sql;
      rest = rest.subspan(1);
    }
    Scalars choices;
    for (; rest.size() > 1; rest = rest.subspan(2)) {
      const Scalar test = TRY(has_subject ? compared(expression, rest[0]) : translate(rest[0]));
      choices.push_back(TRY(translate(rest[1])));
      sql += fmt::format(" WHEN {} THEN {}", unwrapped(test.sql), unwrapped(choices.back().sql));
    }
    choices.push_back(TRY(translate(rest.front())));
    if (choices.back().sql != "NULL") sql += fmt::format(" ELSE {}", unwrapped(choices.back().sql));
    return one_of(expression, sql + " END", choices);
  }

  Status check_callable(const Expression& expression, const Translation& translation) const {
    const Function& function = *expression.function;
    if (function.reads == Function::Reads::Chance)
      return unrepeatable(expression, "random numbers");
    if (function.reads == Function::Reads::Clock || asks_for_now(expression))
      return unrepeatable(expression, "the clock");
    if (is_about_sqlite(function.name)) return unrepeatable(expression, "the state of SQLite");
    if (gives_blob(function.name)) return blob(expression);
    if (sqlite::is_math_function(function.name)) {
      return refusal(expression,
                     fmt::format("Flow's SQLite has no math functions, such as {}", function.name))
          .with_hint(sqlite::instead_of_math_function(function.name));
    }
    if (translation.is_plain_sqlite && function.kind == Function::Kind::Scalar) return {};
    return refusal(expression, fmt::format("`{}` needs a function that Flow's SQLite lacks",
                                           abbreviate(script_.text_of(*expression.written))))
        .with_hint(
            "write it with SQLite's own functions, or compute it where the collection is read");
  }

  Result<Scalar> call(const Expression& expression) const {
    const Function& function = *expression.function;
    std::vector<ValueType> types;
    types.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) types.push_back(operand.type);
    const Translation translation = function.translate(types);
    TRY(check_callable(expression, translation));

    const Scalars operands = TRY(operands_of(expression));
    const bool is_plain_call = function.by == Function::By::Sqlite;
    std::string sql = translation.text.front();
    for (std::size_t i = 0; i < translation.arguments.size(); ++i) {
      const std::string& argument = operands[translation.arguments[i]].sql;
      sql = fill("${before}${argument}${after}",
                 {{"before", sql},
                  {"argument", is_plain_call ? unwrapped(argument) : argument},
                  {"after", translation.text[i + 1]}});
    }
    return result_of(expression, std::move(sql), operands);
  }

  static Scalar result_of(const Expression& call, std::string sql, const Scalars& operands) {
    const Function& function = *call.function;
    const std::string_view name = function.name;
    Scalars choices;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const Takes takes = function.takes(i, operands.size());
      const bool is_given_back = takes == Takes::Result || takes == Takes::Extreme;
      if (is_given_back || (name == "iif" && i > 0)) choices.push_back(operands[i]);
    }
    if (choices.empty()) {
      Types types = types_of(call.type).value_or(kAnyComputed);
      if (name == "json_object") types = Types::kObject;
      if (name == "abs") types = number_from(operands);
      if (name == "unixepoch") types = operands.size() == 1 ? Types::kInteger : Types::kNumber;
      const std::string micros = call.type == ValueType::Instant ? micros_of_text(sql) : "";
      return {std::move(sql), types | Types::kNull, micros};
    }
    Scalar result = one_of(call, std::move(sql), choices);
    const bool skips_null = name == "coalesce" || name == "ifnull";
    if (skips_null && !std::ranges::all_of(choices, &Scalar::may_be_null))
      result.types = result.types - Types::kNull;
    if (name == "nullif" || (name == "iif" && operands.size() % 2 == 0))
      result.types = result.types | Types::kNull;
    return result;
  }

  Result<Scalar> cast(const Expression& expression) const {
    const Expression& operand = expression.operands.front();
    const Scalar value = TRY(translate(operand));
    const Types null = value.types & Types::kNull;
    const auto to = [&](std::string_view type, Types types) {
      return Scalar{fill("CAST(${it} AS ${type})", {{"it", unwrapped(value.sql)}, {"type", type}}),
                    types | null};
    };
    switch (expression.cast_to) {
      case ColumnType::String: return to("TEXT", Types::kString);
      case ColumnType::Integer: return to("INTEGER", Types::kInteger);
      case ColumnType::Float: return to("REAL", Types::kNumber);
      case ColumnType::Boolean:
        // To SQLite, the text `true` is the number 0.
        return Scalar{
            fill(value.types.overlaps(Types::kString) ? "(NOT NOT replace(${it}, 'true', 1))"
                                                      : "(NOT NOT ${it})",
                 {{"it", value.sql}}),
            Types::kBoolean | null};
      case ColumnType::Json:
        return Scalar{fmt::format("json({})", unwrapped(value.sql)), kAnyComputed};
      case ColumnType::DateTime: return as_instant(operand);
      case ColumnType::Date:
        return Scalar{
            fill("substr(${it}, 1, 10)", {{"it", unwrapped(TRY(as_instant(operand)).sql)}}),
            Types::kString | null};
      case ColumnType::Bytes: break;
    }
    return blob(expression);
  }

  Result<Scalar> collated(const Expression& expression) const {
    const std::string collation = to_lower(expression.name);
    if (collation != "binary" && collation != "nocase" && collation != "rtrim")
      return refusal(expression,
                     fmt::format("Flow's SQLite has no collation `{}`", expression.name));
    const Scalar value = TRY(translate(expression.operands.front()));
    return Scalar{fmt::format("({} COLLATE {})", value.sql, collation), as_computed(value.types)};
  }

  const Script& script_;
  const SourceFields& fields_;
  LeafTranslator leaf_;
};

}  // namespace

Result<Scalar> translate(const Script& script, const Expression& expression,
                         const SourceFields& fields, LeafTranslator leaf) {
  return ExpressionTranslator{script, fields, leaf}.translate(expression);
}

std::optional<doc::Pointer> place_read_by(const Expression& expression) {
  if (expression.is(Expression::Kind::Column)) return doc::Pointer{}.child(expression.name);
  if (!expression.is(Expression::Kind::Operation) || expression.name != "->>") return std::nullopt;
  auto place = place_read_by(expression.operands.front());
  const std::string path = string_in(expression.operands.back()).value_or("");
  const bool is_rooted = path.starts_with("$.");
  const auto steps = split(std::string_view{path}.substr(is_rooted ? 2 : 0), '.');
  if (!place || (steps.size() > 1 && !is_rooted)) return std::nullopt;
  for (const std::string_view step : steps) {
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    if (step.empty() || is_digit(step.front()) || !std::ranges::all_of(step, is_plain))
      return std::nullopt;
    place = place->child(step);
  }
  return place;
}

bool converts_to_instant(const Expression& expression) {
  using Kind = Expression::Kind;
  return expression.is(Kind::TimeAsText) || expression.is(Kind::TimeAsBound) ||
         (expression.is(Kind::Cast) && expression.cast_to == ColumnType::DateTime) ||
         (expression.is(Kind::Call) && expression.function->name == "to_datetime");
}

Scalar instant_at(const std::string& micros, bool may_be_null) {
  const bool is_name = sql::tokenize(micros).size() == 1;
  const std::string text = is_name ? text_of_micros(micros, false)
                                   : fill("(SELECT ${text}\n FROM (SELECT ${micros} AS micros))",
                                          {{"text", unwrapped(text_of_micros("micros", false))},
                                           {"micros", unwrapped(micros)}});
  return {text, may_be_null ? Types::kString | Types::kNull : Types::kString, micros};
}

}  // namespace flowsim::stream::lower
