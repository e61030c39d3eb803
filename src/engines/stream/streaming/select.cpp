#include "engines/stream/streaming/select.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/assert.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "engines/stream/bind/expressions.hpp"
#include "engines/stream/bind/settings.hpp"

namespace flowsim::stream {
namespace {

/// A group's inputs are the two bounds, its key and then its aggregates.
std::optional<std::size_t> input_of_group(const Grouping& grouping, const Expression& expression) {
  constexpr std::size_t kBounds = 2;
  switch (expression.kind) {
    case Expression::Kind::WindowStart: return 0;
    case Expression::Kind::WindowEnd: return 1;
    case Expression::Kind::Key: return kBounds + expression.index;
    case Expression::Kind::Aggregate: return kBounds + grouping.keys.size() + expression.index;
    default: return std::nullopt;
  }
}

class SelectCompiler {
 public:
  SelectCompiler(const Script& script, std::shared_ptr<const Select> select)
      : script_{script}, select_{*select}, core_{select_.core()}, source_{core_.from.front()} {
    compiled_.bound = std::move(select);
    compiled_.where = script.locate(*core_.written);
  }

  Result<StreamingSelect> compile(Duration read_delay) && {
    TRY(choose_time_column());
    if (core_.where) admission_.add_condition(compiled_.admission.filter, *core_.where);
    if (core_.grouping) {
      TRY(add_window(read_delay));
      TRY(compile_results());
    } else {
      add_columns();
    }
    const auto input_of = [this](const Expression& expression) { return input_of_row(expression); };
    compiled_.admission.formulas = TRY(Formulas::compile(script_, admission_, input_of, true));
    compiled_.measures.formulas = TRY(Formulas::compile(script_, measures_, input_of, true));
    return std::move(compiled_);
  }

 private:
  Status choose_time_column() {
    const Node* name = TRY(Settings::of(script_, *select_.written)).event_time_column;
    if (name == nullptr) return {};
    compiled_.time_column = name->name;
    const Relation& relation = source_.relation;
    if (relation.is_open()) await(source_, name->name, *name);
    if (relation.is_open() || relation.find(name->name) != nullptr) return {};
    return script_
        .fault("unknown-column", *name,
               fmt::format("{} has no column `{}`", relation.name, name->name))
        .with_hint(did_you_mean(name->name, relation.column_names()));
  }

  void add_columns() {
    compiled_.keeps_all_columns = core_.has_unknown_columns;
    for (const ResultColumn& column : core_.columns) {
      // The document has it already, or else should not gain it.
      if (compiled_.keeps_all_columns && column.written == nullptr &&
          column.name == column.value.name)
        continue;
      compiled_.columns.push_back(column.name);
      measures_.add(compiled_.measures.columns, column.value);
    }
  }

  Status add_window(Duration read_delay) {
    const TimeWindow& window = *core_.window;
    compiled_.window = window.spec;
    compiled_.is_joined = core_.from.size() > 1;
    compiled_.window->read_delay = read_delay;
    compiled_.window_where = script_.locate(window.time ? *window.time->written : *window.written);
    for (const Expression& key : core_.partition_by)
      admission_.add(compiled_.admission.partition, key);
    if (window.time) admission_.add(compiled_.admission.time, *window.time);
    const std::vector<Expression>& keys = core_.grouping->keys;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      measures_.add(compiled_.measures.key, keys[i]);
      const bool is_of_partition = i + core_.partition_by.size() >= keys.size();
      if (keys[i].type == ValueType::WrittenTime && !is_of_partition)
        compiled_.window->time_keys.push_back(i);
    }
    for (const Expression& call : core_.grouping->aggregates) TRY(add_aggregate(call));
    return {};
  }

  Status add_aggregate(const Expression& call) {
    const CallClauses plain;
    const CallClauses& clauses = call.clauses ? *call.clauses : plain;
    if (!clauses.order_by.empty())
      return script_.fault("bad-query", *call.written, "a window's aggregate has no ORDER BY");
    compiled_.window->aggregates.push_back(
        TRY(window_aggregate(*call.function, arguments_of(script_, call), clauses.is_distinct,
                             clauses.filter.has_value())
                .at(script_.locate(*call.written))));
    const Expression* filter = clauses.filter ? &*clauses.filter : nullptr;
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      if (call.function->takes(i, call.operands.size()) == Takes::Constant) continue;
      // An aggregate that needs numbers sees to that itself, and sooner than SQLite could.
      const Expression& argument = call.operands[i];
      const bool is_guarded = argument.is(Expression::Kind::TimeAsNumber);
      measures_.add(compiled_.measures.arguments, is_guarded ? argument.operands.front() : argument,
                    filter);
    }
    if (filter != nullptr) measures_.add_condition(compiled_.measures.arguments, *filter);
    return {};
  }

  Status compile_results() {
    StreamingSelect::Results& results = compiled_.results;
    FormulaList list;
    for (const ResultColumn& column : core_.columns) {
      compiled_.columns.push_back(column.name);
      list.add(results.columns, column.value);
    }
    for (const OrderTerm& term : select_.order_by) list.add(results.order, term.key);
    if (select_.limit_by) {
      for (const Expression& key : select_.limit_by->keys) list.add(results.limit_by, key);
    }
    if (core_.having) list.add_condition(results.having, *core_.having);
    if (select_.limit) compiled_.limit = parse_number<std::uint64_t>(select_.limit->name);
    const auto input_of = [&](const Expression& expression) {
      return input_of_group(*core_.grouping, expression);
    };
    results.formulas = TRY(Formulas::compile(script_, list, input_of, true));
    return {};
  }

  std::optional<std::size_t> input_of_row(const Expression& expression) {
    using From = StreamingSelect::Input::Source;
    From from = expression.name == kTimeColumn ? From::Time : From::Column;
    if (expression.is(Expression::Kind::WindowStart)) {
      from = From::WindowStart;
    } else if (expression.is(Expression::Kind::WindowEnd)) {
      from = From::WindowEnd;
    } else if (!expression.is(Expression::Kind::Column)) {
      return std::nullopt;
    }
    const Source& source = source_of(expression);
    const bool is_joined = &source != &source_;
    if (is_joined) from = From::Column;
    const std::string property = is_joined ? joined_name(source, expression.name) : expression.name;
    auto& inputs = compiled_.inputs;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (inputs[i].source == from && inputs[i].column == property) return i;
    }
    if (from == From::Column && source.relation.columns[expression.index].is_assumed)
      await(source, expression.name, *expression.written);
    inputs.push_back({from, property});
    return inputs.size() - 1;
  }

  /// The stream, unless the expression is a column of a table that is joined to it.
  const Source& source_of(const Expression& expression) const {
    for (const Source& source : core_.from) {
      if (expression.is(Expression::Kind::Column) && source.id == expression.source) return source;
    }
    return source_;
  }

  /// Has the run warn if no document has the column.
  void await(const Source& source, const std::string& column, const Node& written) {
    Diagnostic unseen = column_never_seen(script_.locate(written), column, source.relation.name);
    const auto is_its_alias = [&](const ResultColumn& result) {
      return result.written != nullptr && result.written->alias == column &&
             !result.written->holds(written);
    };
    if (core_.grouping && std::any_of(core_.columns.begin(), core_.columns.end(), is_its_alias))
      unseen.hint =
          "here it is a column, not the aggregate of that name, which HAVING can filter on";
    compiled_.undeclared.push_back(
        {doc::Pointer{}.child(&source == &source_ ? column : joined_name(source, column)),
         std::move(unseen), !core_.window.has_value()});
  }

  const Script& script_;
  const Select& select_;
  const Core& core_;
  const Source& source_;
  StreamingSelect compiled_;
  FormulaList admission_;
  FormulaList measures_;
};

}  // namespace

Result<StreamingSelect> compile_select(const Script& script, std::shared_ptr<const Select> select,
                                       Duration read_delay) {
  ASSERT(select->is_windowed() || select->core().from.size() == 1);
  return SelectCompiler{script, std::move(select)}.compile(read_delay);
}

}  // namespace flowsim::stream
