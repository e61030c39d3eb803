#include "engines/stream/streaming/formulas.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"
#include "engines/stream/bind/binder.hpp"
#include "engines/stream/bind/result_packer.hpp"
#include "engines/stream/bind/sql_writer.hpp"

namespace flowsim::stream {
namespace {

/// The input of unknown type that `expression` turns into text, if that is what it does.
std::optional<std::size_t> input_of_to_string(const Expression& expression,
                                              const Formulas::InputOf& input_of) {
  if (!expression.is(Expression::Kind::Call) || expression.function->name != "to_string" ||
      expression.operands.front().type != ValueType::Unknown)
    return std::nullopt;
  return input_of(expression.operands.front());
}

/// Empty unless every formula that is not `passed` can be computed natively.
std::vector<native::Term> compile_natively(const FormulaList& list, const Formulas& formulas,
                                           const Formulas::InputOf& input_of) {
  native::Compiler compiler{input_of};
  std::vector<native::Term> terms;
  for (std::size_t i = 0; i < list.all().size(); ++i) {
    if (formulas.passed[i]) continue;
    const auto& [expression, is_condition, only_if] = list.all()[i];
    auto term =
        is_condition ? compiler.condition(*expression) : compiler.value(*expression, only_if);
    if (!term) return {};
    terms.push_back(std::move(*term));
  }
  return terms;
}

}  // namespace

void FormulaList::add(Part& part, Formula formula) {
  if (part.empty()) part.first = formulas_.size();
  ASSERT(part.first + part.size == formulas_.size());
  ++part.size;
  formulas_.push_back(formula);
}

Result<Formulas> Formulas::compile(const Script& script, const FormulaList& list,
                                   const InputOf& input_of, bool watches_differences) {
  Formulas formulas;
  const auto write_input = [&](const Expression& expression, SqlWriter& out) -> Result<bool> {
    if (expression.is(Expression::Kind::Parameter))
      return no_subqueries(script, *expression.written);
    if (const auto argument = input_of_to_string(expression, input_of)) {
      formulas.bound.insert(*argument);
      formulas.spelt.insert(*argument);
      out.put(fmt::format("coalesce(?{}, CAST(?{} AS TEXT))", 2 * *argument + 2, 2 * *argument + 1),
              *expression.written);
      return true;
    }
    const auto input = input_of(expression);
    if (!input) return false;
    formulas.bound.insert(*input);
    out.put(fmt::format("?{}", 2 * *input + 1), *expression.written);
    return true;
  };
  SqlWriter writer{script, write_input, {.watches_differences = watches_differences}};
  for (const auto& [expression, is_condition, only_if] : list.all()) {
    formulas.passed.push_back(is_condition ? std::nullopt : input_of(*expression));
    if (formulas.passed.back()) continue;
    writer.put(writer.text().empty() ? "SELECT" : ",", *expression->written);
    if (only_if != nullptr) {
      writer.put("CASE WHEN", *only_if->written);
      TRY(writer.write(*only_if));
      writer.put("THEN", *only_if->written);
    }
    TRY(writer.write(*expression));
    if (only_if != nullptr) writer.put("END", *expression->written);
    if (is_condition) writer.put("IS TRUE", *expression->written);
    formulas.types.push_back(is_condition ? ValueType::Integer : expression->type);
  }
  if (!writer.text().empty()) formulas.statement = std::move(writer).finish();
  // Without inputs it runs only once.
  if (!formulas.bound.empty()) formulas.native = compile_natively(list, formulas, input_of);
  return formulas;
}

Result<Evaluator> Evaluator::prepare(const Formulas& formulas, sql::Database& database) {
  Evaluator evaluator{formulas};
  if (formulas.statement) evaluator.statement_ = TRY(database.prepare(*formulas.statement));
  evaluator.scratch_.resize(formulas.bound.size());
  return evaluator;
}

bool Evaluator::run_natively(std::span<const doc::Value> inputs) {
  if (formulas_->native.empty()) return false;
  // SQLite refuses such an input, even in a branch that is not taken.
  for (const doc::Value input : inputs) {
    if (input.is(doc::Kind::Unsigned)) return false;
  }
  for (std::size_t column = 0; column < computed_.size(); ++column) {
    computed_[column].clear();
    if (!machine_.run(formulas_->native[column], inputs, formulas_->types[column],
                      computed_[column]))
      return false;
  }
  return true;
}

[[gnu::noinline]] Status Evaluator::run_statement(std::span<const doc::Value> inputs) {
  auto scratch = scratch_.begin();
  for (const std::size_t input : formulas_->bound) {
    Status bound =
        sql::bind_value(*statement_, static_cast<int>(2 * input + 1), inputs[input], *scratch++);
    if (!bound) bound.error().where = statement_->where();
    TRY(std::move(bound));
  }
  for (const std::size_t input : formulas_->spelt) {
    const int parameter = static_cast<int>(2 * input + 2);
    if (inputs[input].is(doc::Kind::Boolean)) {
      statement_->bind_text(parameter, inputs[input].as_boolean() ? "true" : "false");
    } else {
      statement_->bind_null(parameter);
    }
  }
  TRY(statement_->step());
  for (std::size_t column = 0; column < computed_.size(); ++column) {
    computed_[column].clear();
    TRY(pack_result(*statement_, static_cast<int>(column), formulas_->types[column], packer_,
                    computed_[column]));
  }
  return statement_->run();
}

Result<std::span<const doc::Value>> Evaluator::run(std::span<const doc::Value> inputs) {
  if (statement_ && !run_natively(inputs)) TRY(run_statement(inputs));
  std::size_t column = 0;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    const auto& passed = formulas_->passed[i];
    results_[i] = passed ? inputs[*passed] : computed_[column++].view();
  }
  return std::span<const doc::Value>{results_};
}

}  // namespace flowsim::stream
