// Which expressions are computed natively, and as what terms.

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "data/sql/convert.hpp"
#include "engines/stream/bind/instants.hpp"
#include "engines/stream/streaming/native.hpp"

namespace flowsim::stream::native {
namespace {

using Does = Term::Does;

struct Spelling {
  std::string_view name;
  Does does;
  /// It is the opposite of that, as `>=` is of `<`.
  bool is_negated = false;
};

constexpr std::array kUnaryOperators{Spelling{"NOT", Does::Not}, Spelling{"-", Does::Negate},
                                     Spelling{"ISNULL", Does::IsNull},
                                     Spelling{"NOTNULL", Does::IsNull, true}};

constexpr std::array kBinaryOperators{
    Spelling{"AND", Does::And},     Spelling{"OR", Does::Or},
    Spelling{"=", Does::Equal},     Spelling{"<>", Does::Equal, true},
    Spelling{"<", Does::Less},      Spelling{">=", Does::Less, true},
    Spelling{">", Does::Greater},   Spelling{"<=", Does::Greater, true},
    Spelling{"+", Does::Add},       Spelling{"-", Does::Subtract},
    Spelling{"*", Does::Multiply},  Spelling{"/", Does::Divide},
    Spelling{"%", Does::Remainder}, Spelling{"||", Does::Concatenate}};

constexpr std::array kFunctions{
    Spelling{"if", Does::Case},           Spelling{"multi_if", Does::Case},
    Spelling{"coalesce", Does::Coalesce}, Spelling{"ifnull", Does::Coalesce},
    Spelling{"substr", Does::Substring},  Spelling{"substring", Does::Substring},
    Spelling{"lower", Does::Lower},       Spelling{"upper", Does::Upper},
    Spelling{"length", Does::Length}};

/// SQLite searches a longer list faster than we would walk it.
constexpr std::size_t kLongestInList = 8;

Term negated_if(bool is_negated, Term term) {
  return is_negated ? Term{Does::Not, {std::move(term)}} : term;
}

std::optional<Term> term_spelt(std::span<const Spelling> spellings, std::string_view name,
                               std::vector<Term> operands) {
  const auto found = std::ranges::find(spellings, name, &Spelling::name);
  if (found == spellings.end()) return std::nullopt;
  return negated_if(found->is_negated, {found->does, std::move(operands)});
}

std::optional<Term> term_of_comparison(std::string_view name, std::vector<Term> operands) {
  const Term& tested = operands.front();
  if (name == "IS" || name == "IS NOT") {
    if (!operands.back().constant.root().is_null()) return std::nullopt;
    return negated_if(name == "IS NOT", {Does::IsNull, {tested}});
  }
  if (!name.ends_with("BETWEEN") && !name.ends_with("IN"))
    return term_spelt(kBinaryOperators, name, std::move(operands));

  // These repeat what they test, which would multiply if it had such a part itself.
  if (tested.does != Does::Input || operands.size() < 2 || operands.size() > 1 + kLongestInList)
    return std::nullopt;
  if (name.ends_with("BETWEEN")) {
    Term outside{Does::Or,
                 {{Does::Less, {tested, operands[1]}}, {Does::Greater, {tested, operands[2]}}}};
    return negated_if(name == "BETWEEN", std::move(outside));
  }
  Term any{Does::Equal, {tested, operands[1]}};
  for (const Term& listed : std::span{operands}.subspan(2))
    any = {Does::Or, {any, {Does::Equal, {tested, listed}}}};
  return negated_if(name == "NOT IN", std::move(any));
}

Term constant_of(doc::Value value) {
  return {.does = Does::Constant, .constant = doc::Document{value}};
}

}  // namespace

std::optional<Term> Compiler::value(const Expression& expression, const Expression* only_if) {
  std::optional<Term> term = compile(expression);
  if (!term || only_if == nullptr) return term;
  const std::optional<Term> test = compile(*only_if);
  if (!test) return std::nullopt;
  return Term{Does::Case, {*test, *term, constant_of(doc::Value::null())}};
}

std::optional<Term> Compiler::condition(const Expression& expression) {
  const std::optional<Term> test = compile(expression);
  if (!test) return std::nullopt;
  return Term{Does::IsTrue, {*test}};
}

std::optional<Term> Compiler::compile(const Expression& expression) {
  using Kind = Expression::Kind;
  if (const auto input = input_of_(expression)) return Term{.does = Does::Input, .input = *input};
  if (expression.is(Kind::Literal)) return compile_literal(expression);
  if (expression.compares_instants || expression.select || expression.clauses) return std::nullopt;

  std::vector<Term> operands;
  for (const Expression& operand : expression.operands) {
    std::optional<Term> term = compile(operand);
    if (!term) return std::nullopt;
    operands.push_back(std::move(*term));
  }
  const bool is_unary = operands.size() == 1;
  switch (expression.kind) {
    case Kind::Operation:
      if (is_unary) return term_spelt(kUnaryOperators, expression.name, std::move(operands));
      return term_spelt(kBinaryOperators, expression.name, std::move(operands));
    case Kind::Comparison: return term_of_comparison(expression.name, std::move(operands));
    case Kind::Case: return Term{Does::Case, std::move(operands)};
    case Kind::Call: return term_spelt(kFunctions, expression.function->name, std::move(operands));
    default: return std::nullopt;
  }
}

std::optional<Term> Compiler::compile_literal(const Expression& literal) {
  if (const std::optional<std::string> text = string_in(literal)) {
    if (find_invalid_utf8(*text)) return std::nullopt;
    doc::Builder packed;
    packed.string(*text);
    return constant_of(packed.view());
  }
  if (!database_) {
    auto opened = sql::Database::open({});
    if (!opened) return std::nullopt;
    database_ = std::move(*opened);
  }
  auto statement = database_->prepare_own("SELECT " + literal.name);
  if (!statement || !statement->step()) return std::nullopt;
  sql::RowPacker packer;
  const auto value = packer.pack_column(*statement, 0);
  // A blob comes out as a string. And 9223372036854775808 is a float, but not after a minus sign.
  const bool is_plain =
      value && (value->is_null() || (value->is_number() && std::abs(value->to_double()) < 0x1p63));
  return is_plain ? std::optional{constant_of(*value)} : std::nullopt;
}

}  // namespace flowsim::stream::native
