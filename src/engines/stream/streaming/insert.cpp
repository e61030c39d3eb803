#include "engines/stream/streaming/insert.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/binder.hpp"

namespace flowsim::stream {
namespace {

Result<std::vector<std::string>> columns_inserted(const Script& script, const Node& statement,
                                                  const Relation& stream) {
  std::vector<std::string> names;
  for (const Node* column : statement.find_all(Node::Kind::Column)) {
    if (stream.find(column->name) == nullptr && column->name != kTimeColumn) {
      return script
          .fault("unknown-column", *column,
                 fmt::format("{} has no column `{}`", statement.name, column->name))
          .with_hint(did_you_mean(column->name, stream.column_names()));
    }
    if (std::find(names.begin(), names.end(), column->name) != names.end())
      return script.fault("bad-query", *column, fmt::format("`{}` is listed twice", column->name));
    names.push_back(column->name);
  }
  return names.empty() ? stream.column_names() : names;
}

Result<Expression> bind_inserted_value(const Script& script, const Node& written,
                                       const Relation::Column* column) {
  const Node* name = nullptr;
  walk(written, [&](const Node& node) {
    if (node.is(Node::Kind::Column)) name = &node;
    return name == nullptr && !node.is(Node::Kind::Select);
  });
  if (name != nullptr) {
    return script.fault("bad-query", *name, "an inserted value can read no column")
        .with_hint("text goes in single quotes; for a default, leave the column out of the list");
  }
  Expression value = TRY(bind_expression(script, written, {}));
  // Text for a column of strings stays as it was written, even if it spells JSON.
  if (column != nullptr && column->type == ValueType::String && value.type == ValueType::Text)
    value.type = ValueType::String;
  if (value.is(Expression::Kind::Literal) && (value.name == "TRUE" || value.name == "FALSE"))
    value.type = ValueType::Boolean;
  return value;
}

}  // namespace

Result<Insert> Insert::compile(const Script& script, const Node& statement,
                               const Definition& stream) {
  const Relation relation = stream.relation();
  Insert insert;
  insert.columns_ = TRY(columns_inserted(script, statement, relation));
  for (const Node* row : statement.find_all(Node::Kind::Row)) {
    if (row->children.size() != insert.columns_.size()) {
      return script.fault(
          "bad-query", *row,
          fmt::format("this row has {} for {}", count_of(row->children.size(), "value"),
                      count_of(insert.columns_.size(), "column")));
    }
    std::vector<Expression> values;
    values.reserve(insert.columns_.size());
    for (const std::string& column : insert.columns_) {
      values.push_back(
          TRY(bind_inserted_value(script, row->children[values.size()], relation.find(column))));
    }
    FormulaList list;
    FormulaList::Part whole;
    for (const Expression& value : values) list.add(whole, value);
    const auto no_input = [](const Expression&) { return std::optional<std::size_t>{}; };
    insert.rows_.push_back(
        {TRY(Formulas::compile(script, list, no_input, false)), script.locate(*row)});
  }
  return insert;
}

Status Insert::run(sql::Database& database, Instant now,
                   FunctionRef<Status(doc::Value, const Location&)> give) const {
  doc::Builder document;
  for (const Row& row : rows_) {
    database.start_work(now);
    Evaluator evaluator = TRY(Evaluator::prepare(row.values, database));
    const auto values = TRY(evaluator.run({}));
    document.clear();
    document.begin_object();
    for (std::size_t i = 0; i < columns_.size(); ++i) document.key(columns_[i]).value(values[i]);
    document.end();
    TRY(give(document.view(), row.where));
  }
  return {};
}

}  // namespace flowsim::stream
