#include "engines/stream/bind/formulas.hpp"

#include <fmt/core.h>

#include "engines/stream/bind/column_type.hpp"

namespace flowsim::stream {

Result<Formulas> Formulas::compile(const Script& script, const std::vector<Expression>& expressions,
                                   const Resolve& resolve) {
  Formulas formulas;
  SqlWriter writer{
      script, [&](const Node& node, SqlWriter& out) -> Result<bool> {
        if (node.is(Node::Kind::Select) || node.is(Node::Kind::Table) ||
            node.is(Node::Kind::Parameter)) {
          return script
              .fault("bad-query", node, "a streaming query has no subqueries or parameters")
              .with_hint("put it in a WITH clause, and use them in an outer query over that");
        }
        const auto input = TRY(resolve(node));
        if (!input) return false;
        formulas.bound.insert(*input);
        out.put(fmt::format("?{}", *input + 1), node);
        return true;
      }};
  for (const auto& [node, is_condition] : expressions) {
    formulas.passed.push_back(is_condition ? std::nullopt : TRY(resolve(node->bare())));
    if (formulas.passed.back()) continue;
    writer.put(writer.text().empty() ? "SELECT" : ",", *node);
    TRY(writer.write(*node));
    if (is_condition) writer.put("IS TRUE", *node);
    formulas.is_boolean.push_back(!is_condition && node->bare().is(Node::Kind::Cast) &&
                                  column_type_named(node->bare().name) == ColumnType::Boolean);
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
  for (const bool is_boolean : formulas_->is_boolean) {
    const doc::Value value = TRY(packer_.pack_column(*statement_, column++));
    if (is_boolean && !value.is_null()) {
      computed_.boolean(value.as_integer() != 0);
    } else {
      computed_.value(value);
    }
  }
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
