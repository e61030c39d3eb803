#include "engines/stream/streaming/formulas.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"
#include "engines/stream/bind/binder.hpp"
#include "engines/stream/bind/result_packer.hpp"
#include "engines/stream/bind/sql_writer.hpp"

namespace flowsim::stream {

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
    const auto input = input_of(expression);
    if (!input) return false;
    formulas.bound.insert(*input);
    out.put(fmt::format("?{}", *input + 1), *expression.written);
    return true;
  };
  SqlWriter writer{script, write_input, {.watches_differences = watches_differences}};
  for (const auto& [expression, is_condition] : list.all()) {
    formulas.passed.push_back(is_condition ? std::nullopt : input_of(*expression));
    if (formulas.passed.back()) continue;
    writer.put(writer.text().empty() ? "SELECT" : ",", *expression->written);
    TRY(writer.write(*expression));
    if (is_condition) writer.put("IS TRUE", *expression->written);
    formulas.types.push_back(is_condition ? ValueType::Integer : expression->type);
  }
  if (!writer.text().empty()) formulas.statement = std::move(writer).finish();
  return formulas;
}

Result<Evaluator> Evaluator::prepare(const Formulas& formulas, sql::Database& database) {
  Evaluator evaluator{formulas};
  if (formulas.statement) evaluator.statement_ = TRY(database.prepare(*formulas.statement));
  evaluator.scratch_.resize(formulas.bound.size());
  return evaluator;
}

Status Evaluator::run_statement(std::span<const doc::Value> inputs) {
  auto scratch = scratch_.begin();
  for (const std::size_t input : formulas_->bound) {
    Status bound =
        sql::bind_value(*statement_, static_cast<int>(input + 1), inputs[input], *scratch++);
    if (!bound) bound.error().where = statement_->where();
    TRY(std::move(bound));
  }
  TRY(statement_->step());
  computed_.clear();
  computed_.begin_array();
  int column = 0;
  for (const ValueType type : formulas_->types)
    TRY(pack_result(*statement_, column++, type, packer_, computed_));
  computed_.end();
  return statement_->run();
}

Result<std::span<const doc::Value>> Evaluator::run(std::span<const doc::Value> inputs) {
  if (statement_) TRY(run_statement(inputs));
  std::size_t column = 0;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    const auto& passed = formulas_->passed[i];
    results_[i] = passed ? inputs[*passed] : computed_.view().item(column++);
  }
  return std::span<const doc::Value>{results_};
}

}  // namespace flowsim::stream
